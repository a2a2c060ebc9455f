### Model-translated from the English into Spanish. No native speaker has checked it.

challenge = Retar
challenge-accept = Aceptar
challenge-decline = Rechazar
challenge-declined = { $nick } ha rechazado tu reto
challenge-ended = Tu reto ha terminado: { $reason }
challenge-from = { $nick } te reta
challenge-name = Retar: { $game }
challenge-rated = Reto puntuado
challenge-waiting = Esperando a que { $nick } responda a tu reto

invitation = Invitación
invitation-big-screen = Pantalla grande
invitation-copied = Invitación copiada. Se abre en cualquier navegador y en Parlor
invitation-copy = Copiar invitación
invitation-elsewhere = Amigos en otra red…
invitation-for-anyone = Tus amigos solo necesitan un navegador: envía el enlace o deja que lo escaneen.
invitation-for-computer = Este enlace solo funciona en este equipo, en cualquier navegador.
invitation-for-network = Tus amigos de esta red solo necesitan un navegador: envía el enlace o deja que lo escaneen.
invitation-friends = Invitar a amigos
invitation-help = Tus amigos solo necesitan este enlace y un navegador.
invitation-local = Este enlace solo funciona en este equipo. Abre Parlor en una dirección a la que lleguen tus amigos.
invitation-none = Solo tú llegas a esta sala
invitation-none-help = Aloja a tus amigos y tendrá invitación.

room-add-bot = Añadir un bot
room-casual = Amistosa
room-change = Juego y opciones…
room-code = Sala { $code }
room-code-private = Sala privada { $code }
room-free-seats =
    { $count ->
        [one] { $count } plaza libre
       *[other] { $count } plazas libres
    }
room-full-so-watching = Esa sala no tiene plazas libres, así que estás mirando
room-in-match = Termina o abandona tu partida antes de ir a otra sala
room-just-watch = Solo mirar
room-last-match = Última partida: { $result }
room-last-match-void = La última partida no tuvo resultado: { $reason }
room-nobody = Nadie tiene plaza.
room-options = Opciones
room-out = Ya no estás en la sala { $code }: { $reason }
room-out-too-long = estuviste fuera demasiado tiempo para conservar tu sitio
room-players = Jugadores · { $seated } de { $seats }
room-practice = Práctica
room-rated = Puntuada
room-remove = Quitar a { $nick }
room-series = Serie: { $score }
room-series-together = { $wins } de { $matches } ganadas en equipo
room-taken-over = Otro de tus dispositivos ha tomado el relevo de este
room-unrated = No puntuada
room-waits = Tu sala te está esperando
room-watching = Espectadores · { $count }

screen-closed = Esta sala está cerrada
screen-closed-help = Vuelve a abrir la pantalla grande desde otra sala.
screen-fill = Pantalla completa
screen-nick = Pantalla { $number }
screen-scan = Escanea para unirte

seat-away = Ausente
seat-away-for = Ausente · { $left }
seat-loading = Cargando el juego
seat-owner = Anfitrión
seat-ready = Listo
seat-stand-in = lo juega un bot
seat-to-move = Le toca a { $nick }

step-no-seat = Aún no hay ninguna plaza libre.
step-not-ready = Aún no
step-play-again = Otra vez
step-ready = Listo
step-rematch = Revancha
step-start = Empezar
step-take-seat = Sentarse
step-wait = Esperar a un rival
step-when-full = La partida empieza cuando la sala esté llena.

waiting-for-away = Esperando la vuelta de { $names }
waiting-for-full = La partida empieza con la sala llena
waiting-for-loading = El juego aún se carga para { $names } ({ $time } como mucho)
waiting-for-nobody = Cuando quieras
waiting-for-owner = Esperando a que { $nick } empiece
waiting-for-players =
    { $count ->
        [one] Falta { $count } jugador
       *[other] Faltan { $count } jugadores
    }
waiting-for-ready = Falta que confirmen: { $names }
waiting-for-start = La partida va a empezar…
waiting-for-you = Los demás te están esperando
waiting-for-you-and-away = Falta que confirmes tú, y la vuelta de { $names }
