### Model-translated from the English into German. No native speaker has checked it.

field-as-number = { $label }, als Zahl
field-must-be-choice = { $label } muss eines von diesen sein: { $choices }
field-must-be-number = { $label } muss eine ganze Zahl von { $min } bis { $max } sein
field-must-be-text = { $label } muss Text sein
field-must-be-toggle = { $label } muss an oder aus sein
field-must-be-words = { $label } muss eine Liste von Wörtern sein
field-off = aus
field-on = an
field-range = { $min } bis { $max }
field-secret = { $label }: geheim

form-apply = Übernehmen
form-bot-level = Bot-Stufe
form-bots =
    { $count ->
        [one] { $count } Bot
       *[other] { $count } Bots
    }
form-change-room = Spiel und Regeln
form-game = Spiel
form-got-it = Verstanden
form-how-to-play = So geht { $game }
form-level-and-rules = { $game }: Stufe und Regeln
form-make-room = Raum erstellen
form-more-options = Weitere Optionen
form-new-room = Neuer Raum für { $game }
form-no-bots = Keine: allein spielen
form-opponents = Gegner
form-pace = Zeit
form-pace-help = Über Tage zieht jeder, wann es ihm passt, und die Uhren des Spiels sind aus.
form-private = Privater Raum
form-private-help = Er steht in keiner Liste, also kommt nur, wer die Einladung oder den Code hat.
form-rated = Gewertete Partien
form-rated-help = Schalte es aus für einen lockeren Raum, dessen Partien keine Wertung ändern.
form-secret = Niemand sieht den Wert.
form-secret-again = Gib ihn erneut ein, um ihn zu behalten.
form-unrates = Die Partie zählt dann für keine Wertung und keinen Rekord.

game-choose-level = Stufe und Regeln wählen
game-custom = Eigene
game-how-to-play = Anleitung
game-how-to-play-name = Anleitung: { $game }
game-level = Stufe
game-level-and-rules-name = Stufe und Regeln: { $game }
game-new-room = Neuer Raum
game-new-room-dialog = Neuer Raum…
game-new-room-name = Neuer Raum: { $game }
game-no-bot = Es hat keinen Bot.
game-no-bot-so-host = Kein Bot: Hoste für Freunde.
game-open-rooms = { $count } offen
game-play-alone = Allein spielen
game-play-bot = Gegen Bot
game-players = { $count } Spieler
game-players-range = { $min }–{ $max } Spieler
game-quick-match = Schnelle Partie
game-removed = Der Host hat dieses Spiel nicht mehr.
game-rules = Regeln

lobby-casual = locker
lobby-code = Raumcode
lobby-custom-options = eigene Regeln
lobby-friends = Mit Freunden spielen
lobby-friends-help = Ein Link und ein Browser genügen.
lobby-from-host = Vom Host: { $text }
lobby-full = Voll
lobby-games = Spiele
lobby-games-installing = Spiele · eines wird installiert…
lobby-join = Beitreten
lobby-join-by-code = Beitreten
lobby-join-friend = Beitreten
lobby-join-room = Raum { $code } beitreten
lobby-last-matches = Deine letzten Partien
lobby-no-games = Dieser Host hat keine Spiele.
lobby-no-rooms-make-one = Noch keine Räume. Erstelle einen und schick deinen Freunden den Link.
lobby-no-rooms-quick-match = Noch keine Räume. „Schnelle Partie“ erstellt einen, dem andere beitreten können.
lobby-open = Öffnen
lobby-open-room = Raum { $code } öffnen
lobby-playing = Läuft
lobby-rated = gewertet
lobby-rated-unless-bot = gewertet, wenn kein Bot spielt
lobby-rated-unless-practice = gewertet, außer zur Übung
lobby-rooms = Räume
lobby-rooms-of = Räume · { $shown } von { $all }
lobby-watch = Zuschauen
lobby-watch-room = In Raum { $code } zuschauen

module-downloading = Das Spiel wird heruntergeladen
module-failed = Das Spiel konnte nicht geladen werden
module-first-time = Das dauert nur beim ersten Mal einen Moment.
module-megabytes = { $done } MB
module-megabytes-of = { $done } von { $all } MB
module-opening = Die Partie wird geöffnet
module-preparing = Das Spiel wird vorbereitet
