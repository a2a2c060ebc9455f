### Model-translated from the English into German. No native speaker has checked it.

match-abort = Abbruch
match-away = Abwesend: { $nick }
match-away-several = Abwesend: { $nick } +{ $others }
match-countdown = Gleich geht die Partie weiter.
match-end = Beenden
match-forfeit = Partie verlassen
match-forfeit-help = Du bekommst deinen Platz nicht zurück.
match-forfeit-question = Partie verlassen?
match-gives-up = Du gibst die Partie auf.
match-gives-up-unless-done = Wenn du fertig gespielt hast, bleibt dein Ergebnis. Sonst gibst du die Partie auf.
match-host-cannot-save = Pause: Der Host kann gerade nicht speichern. Nichts geht verloren.
match-menu = Menü
match-out = Du bist ausgeschieden, die anderen spielen weiter
match-pause = Pause
match-paused = Pausiert
match-paused-help = F3 setzt die Partie fort.
match-play-on = Weiterspielen
match-reconnecting = Neue Verbindung wird aufgebaut: { $cause }.
match-reconnecting-seat-held = Neue Verbindung wird aufgebaut: { $cause }. Dein Platz bleibt dir.
match-resign = Aufgeben
match-resign-help = Du bleibst im Raum.
match-resign-question = Aufgeben?
match-resign-yes = Partie aufgeben
match-restart = Neustart
match-restart-screen = Anzeige neu starten
match-resume = Fortsetzen
match-seat-kept = Die Partie läuft weiter, und dein Platz bleibt dir
match-stay = Bleiben
match-updated = Das Spiel wurde aktualisiert, und die Partie geht weiter
match-waiting = Warten auf die Rückkehr der Spieler
match-waiting-until = Spätestens in { $time } geht es weiter.
match-watching = Du schaust zu

pad-controls = Steuerung
pad-directions = Richtungen
pad-left = Linke Steuerung
pad-more = Weitere Steuerung
pad-right = Rechte Steuerung

result-draw = Unentschieden
result-game-over = Spiel vorbei
result-lost = { $names } hat verloren
result-lost-together = { $names } haben gemeinsam verloren
result-missed = Deine Partie { $game } ging zu Ende, während du weg warst.
result-missed-rating = Deine Wertung ging von { $before } auf { $after }.
result-missed-unrated = Sie wurde nicht gewertet.
result-personal-best = Neuer eigener Rekord
result-rematch-rated = Revanche gewertet
result-rematch-ready = Bereit zur Revanche: { $names }
result-rematch-too-few = Zu wenige für eine Revanche
result-rematch-unrated = Revanche ungewertet
result-score = Punkte
result-someone = jemand
result-void = Kein Ergebnis: { $reason }
result-was-rated = War gewertet
result-was-unrated = War ungewertet
result-won =
    { $count ->
        [one] { $names } hat gewonnen
       *[other] { $names } haben gewonnen
    }
result-won-together = { $names } haben gemeinsam gewonnen
result-won-with-you = { $names } habt gewonnen
result-you-lost = Du hast verloren
result-you-lost-together = Ihr habt gemeinsam verloren
result-you-won = Du hast gewonnen
result-you-won-together = Ihr habt gemeinsam gewonnen

stake-after-move = sobald du ziehst
stake-after-opponent = sobald ein Gegner zieht
stake-if-opposed = wenn ein Gegner da ist

view-cell = { $label }, Spalte { $column }, Zeile { $row }
view-dialog = Dialog
view-drag-hint = Die Leertaste nimmt es auf.
view-not-all-drawn = Nicht alles wird gezeichnet: { $cause }.
view-scrolling = Bildlaufbereich
view-scrolling-named = { $label }, Bildlaufbereich
view-time-left = Restzeit
