### Model-translated from the English into Spanish. No native speaker has checked it.

arrival-another-host = Unirse a otro servidor
arrival-another-nick = Elige otro apodo
arrival-another-tab = Parlor está abierto en otra pestaña
arrival-another-tab-help = Tu plaza y tu partida están ahora allí.
arrival-back-to-seat = Volviendo a tu plaza
arrival-back-to-seat-help = Tienes una plaza en { $address }. Si el servidor está caído, Parlor sigue intentándolo.
arrival-closed = Este servidor es privado
arrival-closed-help = Escribe su contraseña. Este dispositivo solo la necesita una vez.
arrival-come-in = Entrar
arrival-company = Únete a { $names }.
arrival-days =
    { $count ->
        [one] Se juega a { $count } día por jugada, cuando te venga bien.
       *[other] Se juega a { $count } días por jugada, cuando te venga bien.
    }
arrival-going-to-match = Yendo a la partida
arrival-going-to-room = Yendo a la sala
arrival-invited-to-play = Te invitan a jugar
arrival-invited-to-play-game = Te invitan a jugar a { $game }
arrival-invited-to-watch = Te invitan a mirar
arrival-invited-to-watch-game = Te invitan a ver una partida de { $game }
arrival-new-nick-help = Un apodo nuevo es tuyo en todos los servidores. Puedes volver a cambiarlo en Ajustes.
arrival-nick = Apodo
arrival-nick-question = ¿Cómo quieres que te llamen los demás?
arrival-no-connection = No hay conexión
arrival-not-connected = No tienes conexión
arrival-own-host-failed = Parlor no puede iniciar su servidor
arrival-own-host-instead = { $cause }. Juegas en este equipo en su lugar
arrival-password = Contraseña
arrival-play-here = Jugar aquí
arrival-play-on-computer = Jugar en este equipo
arrival-player = Jugador
arrival-setting-up = Preparando los juegos
arrival-trust = Confiar en esta dirección
arrival-trust-help = Este servidor dice ser uno que conoces con otra dirección, pero no lo ha demostrado. Confía solo si su dueño te dio esta dirección: un impostor podría quedarse con tu apodo y tus puntuaciones.
arrival-welcome = Te damos la bienvenida a Parlor
arrival-your-nick = Tu apodo

join-address = Invitación o dirección
join-address-hint = Pega una invitación, una dirección o un enlace
join-code-help = Un código de sala te lleva a esa sala en el servidor en el que estás.
join-connect = Conectar
join-example = Por ejemplo, https://games.example.org/room/ABC234 o 192.168.1.20
join-forget = Olvidar { $place }
join-go = Ir allí
join-go-to = Ir a { $place }
join-here = Estás aquí
join-host = Unirse a { $host }
join-nearby = En esta red
join-nearby-none = Nadie aloja partidas cerca. Los servidores aparecen aquí en cuanto se abren.
join-nearby-off = La búsqueda de servidores cercanos está desactivada.
join-places = Tus sitios
join-played-here = Has jugado aquí
join-this-computer = Este equipo
join-this-computer-help = Tus propios juegos, con bots o con tus invitados
join-title = Únete a un amigo o a un servidor

sign-in = Iniciar sesión
sign-in-address = Dirección del servidor
sign-in-browser-help = Un código convierte este navegador en el jugador que eres en otro dispositivo.
sign-in-code = Código o enlace
sign-in-code-blank = escribe el código que muestra tu otro dispositivo, o tu código de recuperación
sign-in-code-letters = un código solo tiene letras de la A a la Z, cifras y guiones
sign-in-code-long = es demasiado largo para un código de dispositivo o de recuperación
sign-in-code-short = es demasiado corto para un código de dispositivo o de recuperación
sign-in-done = Este dispositivo juega ahora aquí como { $nick }
sign-in-gives-up = Ahora juega allí como { $nick }, y renuncia a las plazas, el historial y las puntuaciones de ese jugador. Solo sus otros dispositivos o su código de recuperación pueden recuperarlos.
sign-in-gives-up-another = Ahora juega allí como otro jugador, y renuncia a sus plazas, su historial y sus puntuaciones. Solo sus otros dispositivos o su código de recuperación pueden recuperarlos.
sign-in-help = En tu otro dispositivo, abre Ajustes y elige «{ device-link }». Escribe aquí su código, o tu código de recuperación.
sign-in-other-address = ese enlace es de otra dirección. Ábrelo o escribe su código
sign-in-question = ¿Iniciar sesión aquí?
sign-in-submit = Usar el código
sign-in-title = Ya juego aquí
sign-in-waiting = Iniciando sesión…
sign-in-warning = En { $address }, este dispositivo pasa a ser el jugador que creó el código. Continúa solo si lo creaste tú.
sign-in-with-code = Iniciar sesión con un código
sign-in-with-code-help = Sé el jugador que eres en otro sitio.

signed-out = Este dispositivo ha cerrado la sesión
signed-out-erased = Un administrador ha borrado tu jugador de este servidor.
signed-out-help = Inicia sesión con un código o empieza como jugador nuevo.
signed-out-new-player = El servidor ya no conocía este dispositivo, así que aquí eres un jugador nuevo
signed-out-removed = Se ha quitado de tus dispositivos.
signed-out-unknown = El servidor ya no lo conoce: se quitó de tus dispositivos, o estuvo mucho tiempo ausente sin haber jugado nunca.
