### Model-translated from the English into Spanish. No native speaker has checked it.

alert-day-left = Te queda un día para jugar en { $game }
alert-first-move = { $game } ha empezado y te toca
alert-in-room = En la sala { $code }
alert-rematch = ¿Otra partida de { $game }?
alert-renew = Abre Parlor para seguir recibiendo notificaciones
alert-started = { $game } ha empezado
alert-waiting = Una partida te está esperando
alert-with = Con { $names }
alert-your-move = Te toca en { $game }

days-give-up = Dejar la plaza
days-give-up-match = También das la partida por perdida.
days-give-up-no = Conservarla
days-give-up-question = ¿Dejar tu plaza?
days-give-up-room = La sala desaparece de tus partidas.
days-give-up-yes = Dejarla
days-goes-on = La partida sigue
days-invitation-expires = La invitación caduca en { $span }.
days-live = En directo
days-may-go = Puedes irte: tu plaza se guarda en «Te toca».
days-moved = Última jugada de { $names }
days-next-match = Siguiente partida
days-pace =
    { $count ->
        [one] { $count } día por jugada
       *[other] { $count } días por jugada
    }
days-room-closes = La sala se cierra en { $span }.
days-sending = Enviando tu jugada…
days-skip = Saltar
days-waiting-for = Esperando a { $names }
days-when-agreed = Una partida nueva empieza cuando todos la hayan aceptado.
days-your-matches = Tus partidas
days-your-move = Te toca

matches-another-device = En otro dispositivo
matches-expires = Caduca en { $span }
matches-finished = Terminadas
matches-invitations = Invitaciones abiertas
matches-look = Echar un vistazo
matches-none = Ninguna partida te está esperando.
matches-offered = te ofrecen otra partida
matches-offered-by-you = has ofrecido otra partida
matches-open = Abrir { $title }
matches-result = Ver el resultado
matches-take-over = Seguir aquí
matches-their-move = Esperando a otros
matches-with = { $game } con { $names }

push-accept = Activar las notificaciones
push-blocked = Las notificaciones están bloqueadas. Permítelas en los ajustes de este sitio.
push-decline = No, gracias
push-failed = El navegador no ha podido configurar las notificaciones: { $cause }
push-help = Parlor puede avisarte cuando empieza una partida, cuando te toca y cuando queda un día.
push-needs-home-screen = En un iPhone o iPad, las notificaciones necesitan Parlor en la pantalla de inicio: toca Compartir y luego Añadir a pantalla de inicio.
push-needs-https = Las notificaciones necesitan HTTPS, y esta página llegó por HTTP.
push-no-worker = su service worker no se ha iniciado
push-off = Este servidor tiene las notificaciones desactivadas.
push-unsupported = Este navegador no puede recibir notificaciones.
