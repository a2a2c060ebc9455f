mod discovery;
mod router;
