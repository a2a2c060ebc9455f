### Model-translated from the English into Spanish. No native speaker has checked it.

address-blank = escribe una dirección, como example.org o 192.168.1.20:7420
address-malformed = { $typed } no es una dirección; una dirección es como example.org o 192.168.1.20:7420
address-match-id = { $typed } no es un identificador de partida (16 cifras hexadecimales)
address-port = el puerto debe ser un número de 1 a 65535
address-room-code = { $typed } no es un código de sala (seis letras y cifras)
address-scheme = una dirección puede empezar por ws://, wss://, http:// o https://, pero no por { $scheme }://

bug = Parlor ha tropezado con un fallo propio ({ $cause })

connection-another-host = la sala está en otro servidor
connection-another-tab = te has conectado desde otra pestaña
connection-closed = se cerró la conexión
connection-closed-by-host = el servidor cerró la conexión
connection-failed = la conexión ha fallado: { $cause }
connection-forbidden = el navegador no permite la conexión
connection-insecure = no se pudo establecer una conexión segura ({ $cause })
connection-needs-tls = solo acepta conexiones cifradas, así que indica su dirección como { $address }
connection-no-host = allí no hay ningún servidor en marcha
connection-no-randomness = el sistema no da números aleatorios ({ $cause })
connection-no-route = no hay ruta hasta allí
connection-not-parlor = lo que responde allí no es un servidor de Parlor
connection-not-parlor-status = lo que responde allí no es un servidor de Parlor (HTTP { $status })
connection-silent = el servidor no responde
connection-stranger = lo que responde allí no es uno de los servidores de esta instalación
connection-unavailable = el servidor no está disponible (HTTP { $status })
connection-unknown-device = el servidor ya no conoce este dispositivo
connection-unreachable = no se puede llegar a { $address }: { $cause }
connection-unsafe-move = la sala se ha trasladado a { $url }, que no es una dirección segura

discovery-failed = no se puede usar el directorio de la red local (mDNS): { $cause }
discovery-no-randomness = no se puede elegir un nombre en la red local porque el sistema no da números aleatorios: { $cause }

download-damaged = su archivo está dañado
download-failed = la descarga ha fallado: { $cause }
download-missing = este equipo no tiene esa versión del juego
download-refused = el servidor respondió { $status }: { $reason }
download-too-large = el archivo supera los { $size } MiB permitidos
download-unusable = no se puede ejecutar el juego: { $cause }
download-wrong-hash = el archivo que envió el servidor no es el juego que anunció

file-browser-keeps-nothing = Este navegador no deja que la página guarde nada, así que al recargar pierdes tu apodo y tu plaza
file-browser-unreadable = No se puede leer { $key } en este navegador ({ $cause }). Se conserva como { $key }.unreadable
file-damaged = No se pudo leer { $path } ({ $cause }). Se conserva como { $name }, y Parlor ha empezado uno nuevo.
file-damaged-and-stuck = No se pudo leer { $path } ({ $cause }). Tampoco se pudo apartar ({ $error }), así que se deja como está y sus cambios no se guardan.
file-fault = En { $name }, { $fault }.
file-later = { $path } es de una versión posterior (formato { $format }, y esta lee el { $known }). Actualiza Parlor para usarlo. Hasta entonces se deja como está y sus cambios no se guardan.
file-not-toml = más de { $count } de sus líneas no son TOML
file-not-utf8 = no está guardado como UTF-8, así que algunas líneas no se pueden leer
file-passed-over = se omite un valor (línea { $line }: { $cause })
file-read-failed = no se puede leer { $path }: { $cause }
file-setting-finite = { $key } debe ser un número finito
file-setting-language = el idioma debe ser una etiqueta como "de" o "pt-BR", no { $typed }
file-setting-range = { $key } debe estar entre { $min } y { $max }, no en { $value }
file-setting-theme = theme debe ser "system", "light" o "dark", no { $typed }
file-setting-unknown = no existe el ajuste { $key }. Corrige su nombre o actualiza Parlor
file-unreadable = No se pudo leer { $path } ({ $cause }), así que se deja como está y sus cambios no se guardan.
file-write-failed = no se puede escribir en { $path }: { $cause }

nick-blank = un apodo necesita al menos un carácter visible
nick-control = un apodo no puede contener el carácter de control { $character }
nick-too-long = un apodo puede tener como mucho { $count } caracteres

refused-device-code = ese código es incorrecto, ya se usó o ha caducado
refused-nick-taken = ese apodo ya está en uso; elige otro, o vincula este dispositivo si es tuyo
refused-no-room = esa sala no existe o se ha cerrado
refused-not-owner = solo el anfitrión de la sala puede hacer eso
refused-not-welcome = el anfitrión te ha quitado de la sala
refused-password = esa contraseña o invitación no te deja entrar
refused-replaced = te has vuelto a conectar desde otro sitio
refused-room-full = esa sala no tiene sitio para ti
refused-too-often = han sido demasiados intentos; espera un poco y vuelve a probar

replay-diverged = al repetir la partida sale otro resultado que el de la repetición
replay-fault = no se puede repetir la partida: { $cause }
replay-no-module = la repetición no incluye el módulo { $hash }
replay-no-timeline = el servidor no envió la secuencia de ningún espectador
replay-no-viewer = esta repetición no contiene lo que vio ese jugador
replay-not-one = esto no es una repetición de Parlor: { $cause }
replay-not-unpacked = no se puede desempaquetar el juego: { $cause }
replay-too-new = esta repetición tiene el formato { $format }, y este Parlor lee hasta el { $known }. Actualiza Parlor para abrirla

router-bug = la petición al router ha tropezado con un fallo de Parlor
router-not-found = ningún router ha respondido; puede que tenga UPnP desactivado
router-not-outermost = el router no tiene dirección pública propia ({ $address }), así que está detrás de otro router o del de tu proveedor
router-port-taken = el router ya redirige el puerto { $port } a otro equipo; aloja en otro puerto
router-refused = el router se ha negado: { $cause }

stopped = La pantalla de este juego se ha detenido
stopped-by-device = A este dispositivo le falta memoria o tiempo, o su conexión ha fallado. Puede funcionar si lo intentas de nuevo.
stopped-by-game = El fallo está en el juego, no en tu conexión: { $cause }.
stopped-crashed = el juego ha fallado
stopped-declined = el juego se ha negado
stopped-invalid = la respuesta del juego no era válida
stopped-memory = el juego ha usado demasiada memoria
stopped-too-large = la respuesta del juego era demasiado grande
stopped-too-long = el juego ha tardado demasiado

tunnel-bad-link = { $program } dio un enlace incorrecto: { $cause }
tunnel-ended = { $program } ha terminado, así que no hay túnel. { $last_words }
tunnel-logged-out = Tailscale no ha iniciado sesión. Hazlo con su aplicación o con `tailscale up` y vuelve a probar
tunnel-no-funnel = Funnel no está activado en tu tailnet. Su administrador puede activarlo en { $link }
tunnel-no-port = no se puede abrir un puerto para el túnel: { $cause }
tunnel-not-operator = este usuario no puede abrir un funnel. Ejecuta una vez `sudo tailscale set --operator=$USER` y vuelve a probar
tunnel-not-served = no se puede atender el puerto del túnel: { $cause }
tunnel-not-started = no se puede iniciar { $program }: { $cause }
tunnel-said = Dijo: { $words }
tunnel-said-nothing = No dijo nada
tunnel-stopped = Tailscale está apagado. Conéctalo con su aplicación o con `tailscale up` y vuelve a probar
tunnel-timed-out = { $program } no ha abierto un túnel a tiempo; puede que lo impida un cortafuegos. { $last_words }
