### Model-translated from the English into German. No native speaker has checked it.

bar-back-to-matches = Zurück zu deinen Partien
bar-back-to-room = Zurück zum Raum
bar-connecting = Verbinden
bar-hosting = Du hostest
bar-in-match = Deine Partie { $game } läuft
bar-in-room = Du bist in einem Raum für { $game }
bar-leave = Verlassen
bar-leave-room = Raum verlassen
bar-not-connected = Getrennt
bar-offline = Offline
bar-ping = { $millis } ms
bar-profile = Dein Profil
bar-reconnecting = Neu verbinden

page-broken = Parlor kann nicht weitermachen. Es braucht einen aktuellen Browser mit WebAssembly. Lade die Seite neu, dann bist du wieder, wo du warst.
page-description = Komm und spiel mit. Du brauchst nur diesen Link.
page-go-to-games = Zu den Spielen
page-history = Verlauf
page-host = Hosten
page-join = Beitreten
page-leaderboard = Rangliste
page-link-broken = Dieser Link ist kaputt
page-match = Partie
page-needs-javascript = Parlor braucht JavaScript.
page-play = Spielen
page-room = Raum
page-settings = Optionen
page-shared-screen = Gemeinsamer Bildschirm
page-unknown = dieser Host hat keine solche Seite
page-your-move = Am Zug
page-your-move-count = Am Zug ({ $count })
