### Model-translated from the English into Spanish. No native speaker has checked it.

button-cancel = Cancelar
button-close = Cerrar
button-continue = Continuar
button-copy = Copiar
button-dismiss = Descartar
button-save = Guardar
button-share = Compartir
button-try-again = Reintentar

language-name = Español

loading = Cargando…

names-and = { $names } y { $last }
names-and-others = { $names } y { $count } más

number-decimal = { $whole },{ $fraction }
number-percent = { $number } %
number-thousands = { $thousands }.{ $rest }

qr-code = Código QR
qr-code-of-link = Código QR del enlace

saved-as = Guardado como { $path }

share-code-copied = Código copiado
share-copy-code = Copiar el código
share-copy-link = Copiar el enlace
share-copy-refused = El navegador no deja copiar a la página. El texto está seleccionado, así que cópialo tú
share-link = Enlace
share-link-copied = Enlace copiado

time-days =
    { $count ->
        [one] { $count } día
       *[other] { $count } días
    }
time-days-ago =
    { $count ->
        [one] hace { $count } día
       *[other] hace { $count } días
    }
time-days-hours =
    { $count ->
        [one] { $count } día { $hours } h
       *[other] { $count } días { $hours } h
    }
time-hours = { $hours } h
time-hours-ago =
    { $count ->
        [one] hace { $count } hora
       *[other] hace { $count } horas
    }
time-hours-minutes = { $hours } h { $minutes } min
time-just-now = ahora mismo
time-left = quedan { $time }
time-minutes = { $minutes } min
time-minutes-ago = hace { $minutes } min

you = Tú
