// The game's own words, by theme. After a `|` comes another name that counts as right.

export const WORDS = `
ant, bat, bear, beaver, bee, butterfly, camel, cat, caterpillar, chicken|hen, cow, crab, crocodile|alligator, deer,
dinosaur, dog, dolphin, duck, eagle, elephant, fish, flamingo, fox, frog, giraffe, goat, gorilla, hedgehog,
hippo|hippopotamus, horse, jellyfish, kangaroo, koala, ladybug|ladybird, lion, lobster, monkey, mosquito, mouse,
octopus, ostrich, owl, panda, parrot, peacock, penguin, pig, rabbit|bunny, rhino|rhinoceros, scorpion, seahorse, seal,
shark, sheep, skunk, sloth, snail, snake, spider, squirrel, starfish, swan, tiger, turtle|tortoise, walrus, whale,
wolf, worm, zebra,

apple, avocado, bacon, banana, birthday cake, bread, broccoli, burger|hamburger, carrot, cheese, cherry|cherries,
chocolate, coconut, coffee, cookie|biscuit, corn, croissant, cupcake, doughnut|donut, egg, grapes|grape, honey,
hot dog, ice cream, ketchup, lemon, lollipop, milk, mushroom, onion, pancake|pancakes, peanut, pear, pineapple, pizza,
popcorn, pretzel, pumpkin, salad, sandwich, sausage, soup, spaghetti, strawberry, sushi, taco, toast, tomato, waffle,
watermelon,

alarm clock, armchair, bathtub|bath, battery, bed, bell, book, bottle, broom, bucket, bunk bed, calendar, candle,
chair, chimney, comb, curtains|curtain, door, doorbell, envelope, fan, fence, fireplace, fork, fridge|refrigerator,
frying pan, hammock, iron, kettle, key, knife, ladder, lamp, light bulb, mailbox|letterbox|postbox, microwave, mirror,
mop, mousetrap, newspaper, oven, padlock, pillow, plug, shower, sink, soap, sofa|couch, spoon, stairs|staircase,
table, teapot, television|tv, toaster, toilet, toilet paper, toothbrush, towel, umbrella, vacuum cleaner|vacuum, vase,
washing machine, window,

anchor, axe|ax, backpack|rucksack, binoculars, calculator, camera, chain, chainsaw, compass, drill, eraser|rubber,
flashlight|torch, globe, hammer, headphones, hourglass, keyboard, laptop, magnet, magnifying glass, map, microphone,
microscope, nail, needle, paintbrush, paper clip, pencil, phone|telephone, radio, rake, remote control|remote, rope,
ruler, saw, scissors, screwdriver, shovel|spade, stamp, suitcase, syringe, telescope, thermometer, wallet,
watering can, wheelbarrow, whistle,

belt, boot|boots, bow tie, button, crown, dress, earring|earrings, glasses, glove|gloves, handbag|purse, helmet,
high heels|high heel, lipstick, necklace, pajamas|pyjamas, pocket, ring, scarf, shoelace|shoelaces, shorts, skirt,
sock|socks, sunglasses, sweater|jumper, top hat, watch, zipper|zip,

beard, brain, ear, elbow, eyebrow, fingerprint, footprint, heart, knee, mustache|moustache, nose, ponytail, skeleton,
skull, tattoo, thumb, tongue, tooth|teeth,

airplane|aeroplane|plane, ambulance, bicycle|bike, bulldozer, bus, cable car, canoe|kayak, car, crane, elevator|lift,
escalator, fire truck|fire engine, helicopter, hot air balloon, motorcycle|motorbike, parachute, pirate ship, raft,
rocket, sailboat|sailing boat, satellite, scooter, skateboard, sled|sledge|sleigh, submarine, taxi, tractor,
traffic light|traffic lights, train, truck|lorry, unicycle, wheelchair,

barn, bench, bridge, castle, church, circus, factory, ferris wheel, fountain, hospital, house, igloo, library,
lighthouse, maze|labyrinth, prison|jail, pyramid, roller coaster, sandcastle, skyscraper, stadium, statue,
swimming pool|pool, tent, tree house, tunnel, well, windmill, zoo,

acorn, beach, beehive, cactus, campfire, cave, cloud, comet, desert, earthquake, feather, forest, iceberg, island,
leaf, lightning, moon, mountain, nest, palm tree, planet, puddle, rain, rainbow, river, rose, seashell|shell, shadow,
snowflake, spider web|cobweb, star, sunflower, sunset, tornado, tulip, volcano, waterfall, wave,

accordion, bagpipes, balloon, baseball, basketball, boomerang, bowling, boxing, chess, dartboard|darts, dice|die,
domino|dominoes, drum|drums, fireworks|firework, flag, flute, football|soccer, gift|present, golf, guitar, harp,
ice skate|ice skates, jigsaw puzzle|jigsaw|puzzle, kite, medal, paper plane|paper airplane, piano, saxophone, seesaw,
slide, snowman, swing, teddy bear|teddy, tennis, trampoline, trophy, trumpet, violin, xylophone, yo-yo,

alien, angel, astronaut, baby, ballerina, bride, chef|cook, clown, cowboy, dentist, detective, diver, doctor, dragon,
fairy, farmer, firefighter|fireman, genie, ghost, king, knight, magician, mermaid, mummy, ninja, pirate, princess,
robot, scarecrow, superhero, thief|robber|burglar, unicorn, vampire, viking, waiter, witch, wizard, zombie,

arrow, barbecue|bbq, birdcage, cannon, catapult, coin, diamond, flying saucer|ufo, handcuffs, horseshoe,
magic carpet|flying carpet, magic wand|wand, mask, piggy bank, shield, sword, ticket, treasure chest|treasure,

camping, climbing, crying, dancing, dream, fishing, haircut, handshake, headache, hug, juggling, karate, picnic,
selfie, shipwreck, singing, skiing, sleeping, sneeze, sunburn, surfing, swimming, traffic jam, tug of war, wedding,
yawn, yoga
`
  .split(",")
  .map((word) => word.trim());
