//! The `[files]` section, and the object store that it names.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use areaway_core::{Place, Service};
use futures_util::future::BoxFuture;
use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::prefix::PrefixStore;
use object_store::{ClientOptions, ObjectStore, ObjectStoreExt, RetryConfig};
use serde::Deserialize;
use tokio::sync::Semaphore;
use uuid::Uuid;

/// Each holds one part in memory.
const WRITES_AT_ONCE: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    dir: Option<PathBuf>,
    s3: Option<S3>,
}

/// The keys are required: without them the client would ask the machine's metadata service.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct S3 {
    bucket: String,
    access_key_id: String,
    secret_access_key: String,
    region: Option<String>,
    endpoint: Option<String>,
    #[serde(default)]
    prefix: String,
}

pub(crate) struct Files {
    pub(crate) store: Arc<dyn ObjectStore>,
    /// The same store, if it is a folder.
    pub(crate) folder: Option<Arc<LocalFileSystem>>,
    pub(crate) writers: Semaphore,
    place: String,
}

areaway_core::service!(Files);

impl Service for Files {
    const NAME: &'static str = "files";
    type Config = Config;

    fn open(config: Config, place: &Place) -> Result<Self, String> {
        match (config.dir, config.s3) {
            (Some(_), Some(_)) => Err("set `dir` or `s3`, not both".into()),
            (None, Some(s3)) => Self::bucket(s3),
            (dir, None) => Self::folder(dir.unwrap_or_else(|| place.data_dir.join("files"))),
        }
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async move {
            let probe = format!("check-{}", Uuid::new_v4()).into();
            let tried = async {
                self.store.put(&probe, "check".into()).await?;
                self.store.get(&probe).await?.bytes().await?;
                self.store.delete(&probe).await
            };
            match tried.await {
                Ok(()) => Ok(format!("wrote, read and deleted a file in {}", self.place)),
                Err(error) => Err(format!("{}: {error}", self.place)),
            }
        })
    }
}

impl Files {
    fn folder(dir: PathBuf) -> Result<Self, String> {
        let place = dir.display().to_string();
        std::fs::create_dir_all(&dir).map_err(|error| format!("{place}: {error}"))?;
        let folder = LocalFileSystem::new_with_prefix(dir).map_err(|error| error.to_string())?;
        // The database must never name a file that a power cut can still take away.
        let folder = Arc::new(folder.with_fsync(true));
        let writers = Semaphore::new(WRITES_AT_ONCE);
        Ok(Self { store: folder.clone(), folder: Some(folder), writers, place })
    }

    fn bucket(s3: S3) -> Result<Self, String> {
        let place = format!("the bucket {}", s3.bucket);
        // A download lasts as long as its reader takes, so only silence is timed.
        let client = ClientOptions::new().with_timeout_disabled();
        let retry = RetryConfig { max_retries: 3, ..RetryConfig::default() };
        let mut builder = AmazonS3Builder::new()
            .with_client_options(client.with_read_timeout(Duration::from_secs(30)))
            .with_retry(retry)
            .with_bucket_name(s3.bucket)
            .with_region(s3.region.unwrap_or_else(|| "us-east-1".into()))
            .with_access_key_id(s3.access_key_id)
            .with_secret_access_key(s3.secret_access_key);
        if let Some(endpoint) = s3.endpoint {
            let plain = endpoint.starts_with("http://");
            if !plain && !endpoint.starts_with("https://") {
                return Err("`s3.endpoint` must start with https:// or http://".into());
            }
            builder = builder.with_allow_http(plain).with_endpoint(endpoint.trim_end_matches('/'));
        }
        let bucket = builder.build().map_err(|error| error.to_string())?;
        let store = Arc::new(PrefixStore::new(bucket, s3.prefix));
        Ok(Self { store, folder: None, writers: Semaphore::new(WRITES_AT_ONCE), place })
    }
}
