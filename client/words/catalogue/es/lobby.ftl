### Model-translated from the English into Spanish. No native speaker has checked it.

field-as-number = { $label }, como número
field-must-be-choice = { $label } debe ser uno de estos: { $choices }
field-must-be-number = { $label } debe ser un número entero de { $min } a { $max }
field-must-be-text = { $label } debe ser texto
field-must-be-toggle = { $label } debe ser sí o no
field-must-be-words = { $label } debe ser una lista de palabras
field-off = no
field-on = sí
field-range = de { $min } a { $max }
field-secret = { $label }: secreto

form-apply = Aplicar
form-bot-level = Nivel del bot
form-bots =
    { $count ->
        [one] { $count } bot
       *[other] { $count } bots
    }
form-change-room = Juego y opciones
form-game = Juego
form-got-it = Entendido
form-how-to-play = Cómo se juega a { $game }
form-level-and-rules = { $game }: nivel y reglas
form-make-room = Crear la sala
form-more-options = Más opciones
form-new-room = Nueva sala de { $game }
form-no-bots = Ninguno: jugar a solas
form-opponents = Rivales
form-pace = Tiempo
form-pace-help = Por días, cada cual juega cuando le viene bien y los relojes del juego están parados.
form-private = Sala privada
form-private-help = No aparece en la lista, así que solo entra quien tenga la invitación o el código.
form-rated = Partidas puntuadas
form-rated-help = Desactívalo para una sala amistosa, cuyas partidas no cambian la puntuación de nadie.
form-secret = Nadie ve el valor.
form-secret-again = Vuelve a escribirlo para conservarlo.
form-unrates = La partida no cuenta entonces para puntuaciones ni récords.

game-choose-level = Elegir el nivel y las reglas
game-custom = A medida
game-how-to-play = Cómo jugar
game-how-to-play-name = Cómo jugar: { $game }
game-level = Nivel
game-level-and-rules-name = Nivel y reglas: { $game }
game-new-room = Nueva sala
game-new-room-dialog = Nueva sala…
game-new-room-name = Nueva sala: { $game }
game-no-bot = No tiene bot.
game-no-bot-so-host = Sin bot: aloja a tus amigos.
game-open-rooms =
    { $count ->
        [one] { $count } abierta
       *[other] { $count } abiertas
    }
game-play-alone = Jugar a solas
game-play-bot = Contra un bot
game-players =
    { $count ->
        [one] { $count } jugador
       *[other] { $count } jugadores
    }
game-players-range = { $min }–{ $max } jugadores
game-quick-match = Partida rápida
game-removed = El servidor ya no tiene este juego.
game-rules = Reglas

lobby-casual = amistosa
lobby-code = Código de sala
lobby-custom-options = opciones a medida
lobby-friends = Juega con amigos
lobby-friends-help = Basta un enlace y un navegador.
lobby-from-host = Del servidor: { $text }
lobby-full = Llena
lobby-games = Juegos
lobby-games-installing = Juegos · instalando uno…
lobby-join = Unirse
lobby-join-by-code = Unirse
lobby-join-friend = Unirse a un amigo
lobby-join-room = Unirse a la sala { $code }
lobby-last-matches = Tus últimas partidas
lobby-no-games = Este servidor no tiene juegos.
lobby-no-rooms-make-one = Aún no hay salas. Crea una y envía el enlace a tus amigos.
lobby-no-rooms-quick-match = Aún no hay salas. «Partida rápida» crea una a la que otros pueden unirse.
lobby-open = Abrir
lobby-open-room = Abrir la sala { $code }
lobby-playing = En juego
lobby-rated = puntuada
lobby-rated-unless-bot = puntuada si no juega un bot
lobby-rated-unless-practice = puntuada salvo en práctica
lobby-rooms = Salas
lobby-rooms-of = Salas · { $shown } de { $all }
lobby-watch = Mirar
lobby-watch-room = Mirar la sala { $code }

module-downloading = Descargando el juego
module-failed = No se ha podido cargar el juego
module-first-time = Solo tarda un momento la primera vez.
module-megabytes = { $done } MB
module-megabytes-of = { $done } de { $all } MB
module-opening = Abriendo la partida
module-preparing = Preparando el juego
