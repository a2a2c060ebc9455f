### Model-translated from the English into Spanish. No native speaker has checked it.

chat = Chat
chat-came = { $nick } ha entrado
chat-close = Cerrar el chat
chat-earlier = Antes
chat-empty = Nadie ha dicho nada todavía.
chat-hide = Ocultar el chat
chat-hint = Di algo
chat-hint-with-key = Di algo (F2)
chat-left = { $nick } se ha ido
chat-message = Mensaje de chat
chat-messages = Mensajes del chat
chat-send = Enviar
chat-show = Mostrar el chat
chat-show-unread = Mostrar el chat, { $count } sin leer
chat-too-long = un mensaje puede tener como mucho { $count } caracteres
chat-unread = Chat, { $count } sin leer

moderate = Moderar
moderate-action = Acción
moderate-ban = Vetar
moderate-ban-address = Vetar con la dirección
moderate-ban-address-help = También deja fuera a todos los que la comparten, como un colegio entero.
moderate-delete = Borrar la línea
moderate-duration = Duración (10 min, 2 h, 3 d)
moderate-for-good = Para siempre
moderate-kick = Expulsar
moderate-line = Moderar esta línea de { $nick }
moderate-mute = Silenciar
moderate-new-nick = Nuevo apodo
moderate-player = Jugador
moderate-reason = Motivo
moderate-rename = Cambiar el apodo
moderate-unban = Levantar el veto
moderate-unmute = Quitar el silencio
moderate-usual-duration = 1 h

people-away = ausente
people-in-room = En esta sala · { $count }
people-mute = Silenciar a { $nick }
people-muted = silenciado
people-online = En línea · { $count }
people-profile = Perfil de { $nick }
people-unmute = Volver a oír a { $nick }
people-watching = mirando
people-you = tú

report = Denunciar esta línea
report-help = El administrador recibe la línea y las que la rodean.
report-line = Denunciar esta línea de { $nick }
report-send = Enviar la denuncia
