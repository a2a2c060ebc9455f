### Model-translated from the English into German. No native speaker has checked it.

alert-day-left = Noch ein Tag für deinen Zug in { $game }
alert-first-move = { $game } hat begonnen, und du bist am Zug
alert-in-room = In Raum { $code }
alert-rematch = Noch eine Partie { $game }?
alert-renew = Öffne Parlor, um weiter Benachrichtigungen zu bekommen
alert-started = { $game } hat begonnen
alert-waiting = Eine Partie wartet auf dich
alert-with = Mit { $names }
alert-your-move = Du bist am Zug in { $game }

days-give-up = Platz aufgeben
days-give-up-match = Du gibst damit auch die Partie auf.
days-give-up-no = Behalten
days-give-up-question = Deinen Platz aufgeben?
days-give-up-room = Der Raum verschwindet aus deinen Partien.
days-give-up-yes = Aufgeben
days-goes-on = Die Partie läuft
days-invitation-expires = Die Einladung gilt noch { $span }.
days-live = Live
days-may-go = Du kannst gehen: Dein Platz bleibt unter „Am Zug“ erhalten.
days-moved = Zuletzt gezogen: { $names }
days-next-match = Nächste Partie
days-pace =
    { $count ->
        [one] { $count } Tag pro Zug
       *[other] { $count } Tage pro Zug
    }
days-room-closes = Der Raum bleibt noch { $span } offen.
days-sending = Dein Zug wird gesendet…
days-skip = Überspringen
days-waiting-for = Warten auf { $names }
days-when-agreed = Eine neue Partie beginnt, wenn alle zugestimmt haben.
days-your-matches = Deine Partien
days-your-move = Du bist am Zug

matches-another-device = Auf einem anderen Gerät
matches-expires = Gilt noch { $span }
matches-finished = Beendet
matches-invitations = Offene Einladungen
matches-look = Ansehen
matches-none = Keine Partie wartet auf dich.
matches-offered = eine neue Partie wird angeboten
matches-offered-by-you = du hast eine neue Partie angeboten
matches-open = { $title } öffnen
matches-result = Zum Ergebnis
matches-take-over = Übernehmen
matches-their-move = Warten auf andere
matches-with = { $game } mit { $names }

push-accept = Benachrichtigungen einschalten
push-blocked = Benachrichtigungen sind blockiert. Erlaube sie in den Einstellungen dieser Website.
push-decline = Nein, danke
push-failed = Der Browser konnte Benachrichtigungen nicht einrichten: { $cause }
push-help = Parlor kann dir sagen, wenn eine Partie beginnt, wenn du am Zug bist und wenn noch ein Tag bleibt.
push-needs-home-screen = Auf iPhone und iPad muss Parlor dafür auf dem Home-Bildschirm liegen: Tippe auf „Teilen“ und dann auf „Zum Home-Bildschirm“.
push-needs-https = Benachrichtigungen brauchen HTTPS, und diese Seite kam über einfaches HTTP.
push-no-worker = sein Service Worker ist nicht gestartet
push-off = Dieser Host hat Benachrichtigungen ausgeschaltet.
push-unsupported = Dieser Browser kann keine Benachrichtigungen empfangen.
