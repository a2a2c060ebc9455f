### Model-translated from the English into Spanish. No native speaker has checked it.

bar-back-to-matches = Volver a tus partidas
bar-back-to-room = Volver a la sala
bar-connecting = Conectando
bar-hosting = Alojando
bar-in-match = Tu partida de { $game } está en marcha
bar-in-room = Estás en una sala de { $game }
bar-leave = Salir
bar-leave-room = Salir de la sala
bar-not-connected = Sin conexión
bar-offline = Juego local
bar-ping = { $millis } ms
bar-profile = Tu perfil
bar-reconnecting = Reconectando

page-broken = Parlor no puede continuar. Necesita un navegador reciente con WebAssembly. Recarga la página y volverás adonde estabas.
page-description = Ven a jugar. Solo necesitas este enlace.
page-go-to-games = Ir a los juegos
page-history = Historial
page-host = Alojar
page-join = Unirse
page-leaderboard = Ranking
page-link-broken = Este enlace está roto
page-match = Partida
page-needs-javascript = Parlor necesita JavaScript.
page-play = Jugar
page-room = Sala
page-settings = Ajustes
page-shared-screen = Pantalla compartida
page-unknown = este servidor no tiene esa página
page-your-move = Te toca
page-your-move-count = Te toca ({ $count })
