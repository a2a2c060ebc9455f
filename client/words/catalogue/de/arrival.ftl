### Model-translated from the English into German. No native speaker has checked it.

arrival-another-host = Anderem Host beitreten
arrival-another-nick = Wähle einen anderen Nick
arrival-another-tab = Parlor ist in einem anderen Tab offen
arrival-another-tab-help = Dein Platz und deine Partie sind jetzt dort.
arrival-back-to-seat = Zurück an deinen Platz
arrival-back-to-seat-help = Du hast einen Platz bei { $address }. Ist der Host nicht erreichbar, versucht Parlor es weiter.
arrival-closed = Dieser Host ist geschlossen
arrival-closed-help = Gib sein Passwort ein. Dieses Gerät braucht es nur einmal.
arrival-come-in = Eintreten
arrival-company = Spiel mit { $names }.
arrival-days =
    { $count ->
        [one] Gespielt wird mit { $count } Tag pro Zug, wann es dir passt.
       *[other] Gespielt wird mit { $count } Tagen pro Zug, wann es dir passt.
    }
arrival-going-to-match = Auf dem Weg zur Partie
arrival-going-to-room = Auf dem Weg zum Raum
arrival-invited-to-play = Du bist zum Spielen eingeladen
arrival-invited-to-play-game = Du bist eingeladen, { $game } zu spielen
arrival-invited-to-watch = Du bist zum Zuschauen eingeladen
arrival-invited-to-watch-game = Du bist eingeladen, bei { $game } zuzuschauen
arrival-new-nick-help = Ein neuer Nick gilt auf jedem Host. In den Optionen kannst du ihn zurückändern.
arrival-nick = Nick
arrival-nick-question = Wie sollen dich die anderen nennen?
arrival-no-connection = Keine Verbindung
arrival-not-connected = Du bist nicht verbunden
arrival-own-host-failed = Parlor kann seinen Host nicht starten
arrival-own-host-instead = { $cause }. Du spielst stattdessen auf diesem Computer
arrival-password = Passwort
arrival-play-here = Hier spielen
arrival-play-on-computer = Auf diesem Computer spielen
arrival-player = Spieler
arrival-setting-up = Die Spiele werden eingerichtet
arrival-trust = Dieser Adresse vertrauen
arrival-trust-help = Dieser Host gibt sich als einer aus, den du unter einer anderen Adresse kennst, hat das aber nicht bewiesen. Vertraue ihm nur, wenn du die Adresse von seinem Betreiber hast: Ein Betrüger könnte deinen Nick und deine Wertungen übernehmen.
arrival-welcome = Willkommen bei Parlor
arrival-your-nick = Dein Nick

join-address = Einladung oder Adresse
join-address-hint = Einladung, Adresse oder Replay-Link einfügen
join-code-help = Ein Raumcode allein bringt dich in diesen Raum auf dem Host, auf dem du bist.
join-connect = Verbinden
join-example = Zum Beispiel https://games.example.org/room/ABC234 oder 192.168.1.20
join-forget = { $place } vergessen
join-go = Dorthin
join-go-to = Zu { $place } gehen
join-here = Du bist hier
join-host = { $host } beitreten
join-nearby = In diesem Netzwerk
join-nearby-none = In der Nähe hostet niemand. Ein Host erscheint hier, sobald er öffnet.
join-nearby-off = Die Suche nach Hosts in der Nähe ist ausgeschaltet.
join-places = Deine Orte
join-played-here = Hier hast du schon gespielt
join-this-computer = Dieser Computer
join-this-computer-help = Deine eigenen Spiele, mit Bots oder deinen Gästen
join-title = Freunden oder einem Server beitreten

sign-in = Anmelden
sign-in-address = Adresse des Hosts
sign-in-browser-help = Ein Code macht diesen Browser zu dem Spieler, der du auf einem anderen Gerät bist.
sign-in-code = Code oder Link
sign-in-code-blank = gib den Code ein, den dein anderes Gerät zeigt, oder deinen Notfallcode
sign-in-code-letters = ein Code hat nur die Buchstaben A bis Z, Ziffern und Bindestriche
sign-in-code-long = das ist zu lang für einen Gerätecode oder Notfallcode
sign-in-code-short = das ist zu kurz für einen Gerätecode oder Notfallcode
sign-in-done = Dieses Gerät spielt hier jetzt als { $nick }
sign-in-gives-up = Es spielt dort jetzt als { $nick } und gibt die Plätze, den Verlauf und die Wertungen dieses Spielers auf. Nur dessen andere Geräte oder sein Notfallcode holen sie zurück.
sign-in-gives-up-another = Es spielt dort jetzt als ein anderer Spieler und gibt dessen Plätze, Verlauf und Wertungen auf. Nur dessen andere Geräte oder sein Notfallcode holen sie zurück.
sign-in-help = Öffne auf deinem anderen Gerät die Optionen und wähle „{ device-link }“. Gib hier den Code ein, den es zeigt, oder deinen Notfallcode.
sign-in-other-address = dieser Link gehört zu einer anderen Adresse. Öffne ihn oder gib seinen Code ein
sign-in-question = Auf diesem Gerät anmelden?
sign-in-submit = Code verwenden
sign-in-title = Ich spiele hier schon
sign-in-waiting = Anmeldung läuft…
sign-in-warning = Bei { $address } wird dieses Gerät zu dem Spieler, der den Code erstellt hat. Mach nur weiter, wenn du ihn selbst erstellt hast.
sign-in-with-code = Mit einem Code anmelden
sign-in-with-code-help = Sei der Spieler, der du anderswo bist.

signed-out = Dieses Gerät ist abgemeldet
signed-out-erased = Ein Admin hat deinen Spieler von diesem Host gelöscht.
signed-out-help = Melde dich mit einem Code an oder fang als neuer Spieler an.
signed-out-new-player = Der Host kannte dieses Gerät nicht mehr, also bist du hier ein neuer Spieler
signed-out-removed = Es wurde aus deinen Geräten entfernt.
signed-out-unknown = Der Host kennt es nicht mehr: Es wurde aus deinen Geräten entfernt oder war lange weg und hatte nie gespielt.
