//! The `[files.s3]` section, and the clients for the bucket that it names.

use std::sync::Arc;
use std::time::Duration;

use areaway_core::SecretText;
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey, Checksum};
use object_store::prefix::PrefixStore;
use object_store::{ClientOptions, ObjectStore, RetryConfig};
use serde::Deserialize;

/// A download lasts as long as its reader takes, so only the wait for the next bytes is timed.
const READ_PATIENCE: Duration = Duration::from_secs(30);
/// This runs from the start of a request to its answer. It lets a part through at 200 kbit/s.
const WRITE_PATIENCE: Duration = Duration::from_secs(210);

/// The variables through which a platform hands a role to a process. With none of them set, the
/// client asks the instance's metadata service.
const ROLE_VARIABLES: [(&str, AmazonS3ConfigKey); 8] = [
    ("AWS_WEB_IDENTITY_TOKEN_FILE", AmazonS3ConfigKey::WebIdentityTokenFile),
    ("AWS_ROLE_ARN", AmazonS3ConfigKey::RoleArn),
    ("AWS_ROLE_SESSION_NAME", AmazonS3ConfigKey::RoleSessionName),
    ("AWS_ENDPOINT_URL_STS", AmazonS3ConfigKey::StsEndpoint),
    ("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", AmazonS3ConfigKey::ContainerCredentialsRelativeUri),
    ("AWS_CONTAINER_CREDENTIALS_FULL_URI", AmazonS3ConfigKey::ContainerCredentialsFullUri),
    ("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", AmazonS3ConfigKey::ContainerAuthorizationTokenFile),
    ("AWS_EC2_METADATA_SERVICE_ENDPOINT", AmazonS3ConfigKey::MetadataEndpoint),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct S3 {
    pub(crate) bucket: String,
    #[serde(default)]
    credentials: Credentials,
    access_key_id: Option<String>,
    secret_access_key: Option<SecretText>,
    region: Option<String>,
    endpoint: Option<String>,
    #[serde(default)]
    prefix: String,
    /// Object Lock demands one, and some other servers refuse the header.
    #[serde(default)]
    checksum: bool,
}

/// Missing keys never fall back to a role: nobody should use the machine's identity by accident.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Credentials {
    #[default]
    Keys,
    Role,
}

/// Two clients of one bucket, which differ in how long they wait.
pub(crate) struct Clients {
    pub(crate) reader: Arc<dyn ObjectStore>,
    pub(crate) writer: Arc<dyn ObjectStore>,
}

impl S3 {
    pub(crate) fn clients(&self) -> Result<Clients, String> {
        let mut builder = self
            .with_credentials(AmazonS3Builder::new())?
            .with_retry(RetryConfig { max_retries: 3, ..RetryConfig::default() })
            .with_bucket_name(&self.bucket)
            .with_region(self.region.as_deref().unwrap_or("us-east-1"))
            // Google Cloud Storage and others lack `POST /?delete`.
            .with_disable_bulk_delete(true);
        if self.checksum {
            builder = builder.with_checksum_algorithm(Checksum::SHA256);
        }
        let mut options = ClientOptions::new().with_timeout_disabled();
        if let Some(endpoint) = &self.endpoint {
            let plain = endpoint.starts_with("http://");
            if !plain && !endpoint.starts_with("https://") {
                return Err("`s3.endpoint` must start with https:// or http://".into());
            }
            options = options.with_allow_http(plain);
            builder = builder.with_endpoint(endpoint.trim_end_matches('/'));
        }
        let build = |builder: AmazonS3Builder, patience| {
            let options = options.clone().with_read_timeout(patience);
            builder.with_client_options(options).build().map_err(|error| error.to_string())
        };
        let reader = build(builder.clone(), READ_PATIENCE)?;
        let writer = build(builder.with_credentials(reader.credentials().clone()), WRITE_PATIENCE)?;
        Ok(Clients {
            reader: Arc::new(PrefixStore::new(reader, self.prefix.as_str())),
            writer: Arc::new(PrefixStore::new(writer, self.prefix.as_str())),
        })
    }

    fn with_credentials(&self, mut builder: AmazonS3Builder) -> Result<AmazonS3Builder, String> {
        match (self.credentials, &self.access_key_id, &self.secret_access_key) {
            (Credentials::Keys, Some(id), Some(secret)) => {
                Ok(builder.with_access_key_id(id).with_secret_access_key(secret.expose()))
            }
            (Credentials::Keys, ..) => Err("`s3` needs `access_key_id` and `secret_access_key`, \
                                            or `credentials = \"role\"` for the platform's role"
                .into()),
            (Credentials::Role, None, None) => {
                for (variable, key) in ROLE_VARIABLES {
                    if let Some(value) = std::env::var(variable).ok().filter(|it| !it.is_empty()) {
                        builder = builder.with_config(key, value.trim_end_matches('/'));
                    }
                }
                check_role_is_whole(&builder)?;
                Ok(builder)
            }
            (Credentials::Role, ..) => {
                Err("`s3` takes keys or `credentials = \"role\"`, not both".into())
            }
        }
    }
}

/// With half of a pair the client would go on to the instance's role, which is another identity.
fn check_role_is_whole(builder: &AmazonS3Builder) -> Result<(), String> {
    let is_set = |name: &str| {
        let mut known = ROLE_VARIABLES.iter().filter(|(variable, _)| *variable == name);
        known.any(|(_, key)| builder.get_config_value(key).is_some())
    };
    for (first, second) in [
        ("AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_ROLE_ARN"),
        ("AWS_CONTAINER_CREDENTIALS_FULL_URI", "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"),
    ] {
        if is_set(first) != is_set(second) {
            return Err(format!("the platform's role needs both {first} and {second}"));
        }
    }
    Ok(())
}
