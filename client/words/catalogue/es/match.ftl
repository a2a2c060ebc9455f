### Model-translated from the English into Spanish. No native speaker has checked it.

match-abort = Anular
match-away = Ausente: { $nick }
match-away-several = Ausentes: { $nick } +{ $others }
match-countdown = La partida está a punto de seguir.
match-end = Terminar
match-forfeit = Salir de la partida
match-forfeit-help = No podrás recuperar tu plaza.
match-forfeit-question = ¿Salir de la partida?
match-gives-up = Das la partida por perdida.
match-gives-up-unless-done = Si has terminado de jugar, tu resultado se mantiene. Si no, das la partida por perdida.
match-host-cannot-save = En pausa: el servidor no puede guardar ahora mismo. No se pierde nada.
match-menu = Menú
match-out = Estás fuera de la partida y los demás siguen
match-pause = Pausa
match-paused = En pausa
match-paused-help = F3 reanuda la partida.
match-play-on = Seguir jugando
match-reconnecting = Reconectando: { $cause }.
match-reconnecting-seat-held = Reconectando: { $cause }. Tu plaza está reservada.
match-resign = Rendirse
match-resign-help = Te quedas en la sala.
match-resign-question = ¿Rendirse?
match-resign-yes = Sí, me rindo
match-restart = Reiniciar
match-restart-screen = Reiniciar la pantalla
match-resume = Reanudar
match-seat-kept = La partida sigue y tu plaza aún es tuya
match-stay = Quedarse
match-updated = El juego se ha actualizado y la partida sigue
match-waiting = Esperando a que vuelvan los jugadores
match-waiting-until = Sigue dentro de { $time } como mucho.
match-watching = Estás mirando

pad-controls = Controles
pad-directions = Direcciones
pad-left = Controles de la izquierda
pad-more = Más controles
pad-right = Controles de la derecha

result-draw = Empate
result-game-over = Fin de la partida
result-lost = { $names } ha perdido
result-lost-together = { $names } han perdido en equipo
result-missed = Tu partida de { $game } terminó mientras no estabas.
result-missed-rating = Tu puntuación pasó de { $before } a { $after }.
result-missed-unrated = No era puntuada.
result-personal-best = Nueva mejor marca
result-rematch-rated = Revancha puntuada
result-rematch-ready = Quieren la revancha: { $names }
result-rematch-too-few = Faltan jugadores para la revancha
result-rematch-unrated = Revancha no puntuada
result-score = Puntos
result-someone = alguien
result-void = Sin resultado: { $reason }
result-was-rated = Fue puntuada
result-was-unrated = No fue puntuada
result-won =
    { $count ->
        [one] { $names } ha ganado
       *[other] { $names } han ganado
    }
result-won-together = { $names } han ganado en equipo
result-won-with-you = { $names } han ganado
result-you-lost = Has perdido
result-you-lost-together = Han perdido en equipo
result-you-won = Has ganado
result-you-won-together = Han ganado en equipo

stake-after-move = cuando juegues
stake-after-opponent = cuando juegue un rival
stake-if-opposed = si hay un rival

view-cell = { $label }, columna { $column }, fila { $row }
view-dialog = Diálogo
view-drag-hint = La barra espaciadora lo levanta.
view-not-all-drawn = No se dibuja todo: { $cause }.
view-scrolling = Área desplazable
view-scrolling-named = { $label }, área desplazable
view-time-left = Tiempo restante
