//! Proxies and private certificate authorities.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use areaway_core::host::Health;
use areaway_upstream::mock::Mock;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::AsyncReadExt;

use crate::world::{NO_CREDENTIALS, Socket, World, answer_ok, invoice, only, says};

#[tokio::test(flavor = "multi_thread")]
async fn requests_go_through_the_configured_proxy() {
    let proxy = Mock::start().await;
    let with_password = proxy.url().replace("//", "//gate:pw@");
    let (World { bo, .. }, mock) =
        World::mocked(&format!("{NO_CREDENTIALS}\nproxy = '{with_password}'")).await;
    bo.call("billing_get", invoice()).await;
    let sent = only(&proxy);
    assert_eq!(sent.line, format!("GET {}/v1/invoices/7", mock.url()));
    assert_eq!(sent.header("proxy-authorization"), Some("Basic Z2F0ZTpwdw=="));
    assert!(mock.received().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_private_authority_is_trusted_only_once_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (socket, acceptor) = (Socket::open().await, tls_server(folder.path()));
    let url = socket.url().replace("http", "https");
    tokio::spawn(async move {
        while let Ok((stream, _)) = socket.0.accept().await {
            if let Ok(mut stream) = acceptor.accept(stream).await {
                assert!(stream.read(&mut [0; 8192]).await.unwrap() > 0);
                answer_ok(&mut stream).await;
            }
        }
    });
    let World { bo, .. } = World::at(&url, NO_CREDENTIALS).await;
    says(&bo.fail("billing_pay", invoice()).await, "cannot be reached");

    let ca_file = format!("ca_file = '{}'", folder.path().join("ca.pem").display());
    let World { app, bo, .. } = World::at(&url, &format!("{NO_CREDENTIALS}\n{ca_file}")).await;
    assert_eq!(bo.call("billing_pay", invoice()).await["status"], 200);
    let found = app.gate().check_services().await;
    assert!(found.contains(&(
        "upstreams",
        Health::Working(format!("billing answers at {url}/ (areas: 1)"))
    )));
}

/// Makes `ca.pem` in the folder, and a server whose certificate it has signed.
fn tls_server(folder: &Path) -> tokio_rustls::TlsAcceptor {
    for own in [
        "-subj /CN=Authority -keyout ca.key -out ca.pem",
        "-subj /CN=Server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ] {
        let common = "req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        let arguments = common.split(' ').chain(own.split(' '));
        let made = Command::new("openssl").args(arguments).current_dir(folder).output();
        let made = made.expect("openssl is installed");
        assert!(made.status.success(), "{made:?}");
    }
    let chain = vec![CertificateDer::from_pem_file(folder.join("server.pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(folder.join("server.key")).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider);
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    Arc::new(config.with_single_cert(chain, key).unwrap()).into()
}
