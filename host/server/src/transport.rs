//! A client's socket, which is plain or speaks TLS.

use tokio::io;
use tokio::net::{TcpStream, tcp};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

/// It is boxed, so that a plain socket does not carry its size.
type Encrypted = Box<TlsStream<TcpStream>>;

pub(crate) type Transport = Either<TcpStream, Encrypted>;
pub(crate) type ReadHalf = Either<tcp::OwnedReadHalf, io::ReadHalf<Encrypted>>;
pub(crate) type WriteHalf = Either<tcp::OwnedWriteHalf, io::WriteHalf<Encrypted>>;

pub(crate) fn socket(transport: &Transport) -> &TcpStream {
    match transport {
        Either::Left(plain) => plain,
        Either::Right(encrypted) => encrypted.get_ref().0,
    }
}

pub(crate) fn split(transport: Transport) -> (ReadHalf, WriteHalf) {
    match transport {
        Either::Left(plain) => {
            let (reader, writer) = plain.into_split();
            (Either::Left(reader), Either::Left(writer))
        }
        Either::Right(encrypted) => {
            let (reader, writer) = io::split(encrypted);
            (Either::Right(reader), Either::Right(writer))
        }
    }
}
