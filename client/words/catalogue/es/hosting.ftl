### Model-translated from the English into Spanish. No native speaker has checked it.

hosting-address-copied = Dirección copiada. Se abre en cualquier navegador
hosting-addresses = Direcciones para compartir
hosting-also = Alojar también aquí
hosting-ban-help = Para vetar a alguien, usa las órdenes de administración de parlor-host con --server { $address }
hosting-copy = Copiar { $link }
hosting-for-computer = Solo este equipo
hosting-for-friends = Alojar a amigos
hosting-for-internet = Para internet
hosting-for-network = Solo esta red
hosting-go-play = A jugar
hosting-guests = En tus salas: { $names }
hosting-help = Tus amigos de esta red se conectan a este equipo. Solo necesitan un navegador.
hosting-name = Parlor de { $nick }
hosting-no-guests = Crea una sala y envía su invitación, o comparte una dirección.
hosting-no-network = Este equipo no está en ninguna red.
hosting-on = Estás alojando
hosting-on-address = en { $address }
hosting-on-port = en el puerto
hosting-paused = El alojamiento está en pausa en esta red. Sigue por sí solo en la red donde lo iniciaste.
hosting-paused-notice = El alojamiento está en pausa porque no lo iniciaste en esta red. Puedes iniciarlo aquí en la página Alojar
hosting-port = Puerto
hosting-start = Empezar a alojar
hosting-starting = Iniciando…
hosting-stop = Dejar de alojar

install-choose = Elegir un archivo…
install-done = { $game } está instalado en este equipo
install-drop = Suelta un archivo .wasm en esta ventana
install-failed = No se puede instalar { $file }: { $cause }
install-file = Juego de Parlor
install-help = Los juegos se ejecutan aislados de tus archivos y tu red.
install-own-host-only = El juego es para tu propio servidor. Solo su administrador puede añadir uno al servidor que visitas
install-title = Más juegos
install-too-large = un juego puede ocupar como mucho { $size } MiB
install-waiting = Instalando…

internet = Amigos en internet
internet-address = Dirección pública
internet-address-help = Si un nombre, tu router o un túnel propio llevan al puerto { $port } de este equipo, indica su dirección. Las invitaciones y los enlaces de repeticiones la usarán.
internet-address-save = Guardar la dirección pública
internet-address-title = Tu dirección pública
internet-few-seconds = Tarda unos segundos.
internet-other-ways = Otras formas
internet-way-forward = En los ajustes de tu router, redirige el puerto TCP { $port } a este equipo e indica abajo la dirección pública del router.
internet-way-network = Comparte una red privada, como Tailscale o ZeroTier. Su dirección aparecerá arriba.
internet-way-server = Deja que aloje un amigo, o ejecuta parlor-host en un servidor alquilado.

password-change = Cambiar la contraseña
password-is-set = La contraseña está puesta
password-needed = Los nuevos necesitan la contraseña, una vez en cada dispositivo. Quien ya ha entrado puede seguir entrando.
password-new = Nueva contraseña
password-none = Puede entrar cualquiera que llegue al servidor. Una sala privada pide además su código.
password-remove = Quitarla
password-remove-name = Quitar la contraseña
password-set = Poner una contraseña
password-title = Quién puede entrar
password-too-long = una contraseña puede tener como mucho { $count } caracteres

quit-anyway = Cerrar igualmente
quit-cuts-off =
    { $count ->
        [one] { $names } está jugando en este equipo y perderá la conexión.
       *[other] { $names } están jugando en este equipo y perderán la conexión.
    }
quit-hosting-anyway = Parar igualmente
quit-hosting-kept = Las salas y partidas se conservan, y siguen cuando vuelvas a alojar.
quit-hosting-question = ¿Dejar de alojar?
quit-keep-hosting = Seguir alojando
quit-keep-playing = Seguir jugando
quit-kept = Las salas y partidas se conservan, y siguen cuando vuelvas a abrir Parlor.
quit-no-guests = Ya no juega nadie más en este equipo.
quit-no-match = Ya no depende de él ninguna partida.
quit-now = Cerrar ahora
quit-question = ¿Cerrar Parlor?
quit-rated = Tu partida puntuada sigue sin ti. Si no vuelves pronto, puedes perderla.

router-ask = Pedirlo al router
router-asking = Preguntando a tu router…
router-close = Cerrar el puerto
router-closed = Tu router tiene que dejarles entrar
router-closed-help = Muchos lo hacen si se les pide (UPnP).
router-forbidden = Parlor no pregunta a tu router
router-forbidden-help = Se inició con --no-upnp.
router-open = Tu router deja entrar a tus amigos
router-open-help = El puerto se cierra cuando dejas de alojar.

tunnel-close = Cerrar el túnel
tunnel-close-help = Quienes entraron por su enlace perderán la conexión. Las salas y partidas se conservan.
tunnel-close-question = ¿Cerrar el túnel?
tunnel-closed = El túnel se ha cerrado y su enlace ya no sirve. La página Alojar dice por qué
tunnel-cloudflare = Un enlace de Cloudflare
tunnel-cloudflare-help = No necesita cuenta y es nuevo cada vez.
tunnel-funnel-copied = Enlace copiado. Ábrelo en un navegador
tunnel-funnel-copy = Copiar el enlace de Tailscale
tunnel-funnel-off = Funnel no está activado en tu tailnet
tunnel-funnel-off-help = Actívalo en este enlace y el túnel se abrirá.
tunnel-help = Puede entrar cualquiera que tenga el enlace. No hace falta abrir puertos ni tocar el router.
tunnel-install = Un túnel te da un enlace que funciona desde cualquier sitio
tunnel-install-help = Instala cloudflared, que no necesita cuenta, o Tailscale. Luego vuelve a abrir esta página.
tunnel-is-open = El túnel está abierto
tunnel-is-open-help = Las invitaciones usan su enlace. Se cierra con Parlor.
tunnel-keep = Dejarlo abierto
tunnel-new-link = Un enlace nuevo puede tardar un momento en funcionar. El próximo túnel tendrá otro.
tunnel-open = Abrir un túnel
tunnel-open-with = Abrir un túnel con { $program }
tunnel-opening = Abriendo el túnel…
tunnel-tailscale = Un enlace de Tailscale Funnel
tunnel-tailscale-help = Es el mismo de un día para otro.
