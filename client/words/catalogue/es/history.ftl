### Model-translated from the English into Spanish. No native speaker has checked it.

board-no-ratings = Este juego no tiene puntuaciones, y de momento tampoco récords.
board-nobody-rated = Nadie tiene aún puntuación en este juego.
board-nobody-scored = Nadie tiene aún una marca aquí.
board-ratings = Puntuaciones
board-ratings-help = Las partidas con bots, con opciones de práctica o en salas amistosas no puntúan.
board-tally =
    { $count ->
        [one] { $count } partida, victorias: { $wins }
       *[other] { $count } partidas, victorias: { $wins }
    }

history-all-games = Todos los juegos
history-copy-folder = Copiar la ruta de la carpeta
history-empty = Aún no se ha jugado ninguna partida hasta el final.
history-matches = Partidas
history-not-connected = Esto lo guarda el servidor, y no tienes conexión.
history-older = Partidas anteriores
history-only-mine = Solo las mías
history-open-file = Abrir un archivo…
history-saved = Repeticiones guardadas
history-saved-empty = Las repeticiones que guardes aparecen aquí y se abren sin servidor.

profile-never-rated = Nunca puntúa
profile-no-games = Este servidor no tiene juegos para varios jugadores.
profile-no-match = Aún sin partidas puntuadas
profile-personal-best = Mejor marca
profile-tally =
    { $count ->
        [one] { $count } puntuada, victorias: { $wins } · puesto { $rank }
       *[other] { $count } puntuadas, victorias: { $wins } · puesto { $rank }
    }

replay = Repetición
replay-as = Como { $nick }
replay-as-spectator = Como espectador
replay-back = Atrás
replay-close = Cerrar la repetición
replay-copied = Enlace copiado. Tus amigos pueden pegarlo en su página Unirse
replay-copied-private = Enlace copiado. La partida es privada, pero quien tenga el enlace puede pegarlo en su página Unirse
replay-copy-link = Copiar el enlace de la repetición
replay-failed = No se puede mostrar esta repetición
replay-file = Repetición de Parlor
replay-link = Enlace de la repetición
replay-move = Jugada { $made } / { $moves }
replay-name = Repetición: { $title }
replay-next = Jugada siguiente
replay-not-joined = Este jugador aún no se ha unido
replay-not-saved = No se puede guardar la repetición: { $cause }
replay-opening = Abriendo la repetición
replay-play = Reproducir la repetición
replay-play-or-pause = Reproducir o pausar
replay-position = Posición
replay-previous = Jugada anterior
replay-private = La partida es privada, pero quien tenga el enlace puede verla.
replay-save = Guardar la repetición
replay-seat = Plaza
replay-seeking = Buscando
replay-speed = Velocidad
