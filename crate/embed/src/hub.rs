//! Downloads from the Hugging Face Hub into the cache that its Python library uses too.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hf_hub::{Cache, Repo};
use ureq::http::{Method, Request, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};
use zeroshot_files::{Error, refuse};

use crate::{Host, user_cache, variable};

const MAX_REDIRECTS: u32 = 10;

/// A connection that is silent for this long counts as broken.
const PATIENCE: Duration = Duration::from_secs(60);

/// One model on the hub.
pub(crate) struct Hub {
    name: String,
    cache: Cache,
    endpoint: String,
    token: Option<String>,
    agent: Agent,
}

impl Hub {
    /// Reads the hub's usual environment variables.
    pub fn new(name: &str) -> Result<Self, Error> {
        let home = variable("HF_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(user_cache()?.join("huggingface")));
        let Some(home) = home else {
            refuse!("There is no home folder to download to. Set HF_HOME.")
        };
        let usual = Cache::new(home.join("hub"));
        #[allow(
            deprecated,
            reason = "the other provider is a large C library that is slow to build"
        )]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let patience =
            variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse::<u32>().ok());
        let patience =
            Some(patience.map_or(PATIENCE, |seconds| Duration::from_secs(seconds.into())));
        let agent = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .timeout_connect(patience)
            .timeout_per_read(patience)
            .user_agent(concat!("zeroshot-lab/", env!("CARGO_PKG_VERSION")));
        Ok(Self {
            name: name.into(),
            token: variable("HF_TOKEN").or_else(|| usual.token()),
            cache: variable("HF_HUB_CACHE").map_or(usual, |folder| Cache::new(folder.into())),
            endpoint: variable("HF_ENDPOINT").unwrap_or("https://huggingface.co".into()),
            agent: agent.build().into(),
        })
    }

    /// The file, if it has been downloaded before.
    pub fn cached(&self, file: &str) -> Option<PathBuf> {
        self.cache.model(self.name.clone()).get(file)
    }

    /// Whether the user has forbidden downloads.
    pub fn is_offline() -> bool {
        variable("HF_HUB_OFFLINE")
            .is_some_and(|value| ["1", "on", "true", "yes"].contains(&&*value.to_lowercase()))
    }

    /// Downloads a file, or the rest of it. Gives `None` if the model has no such file.
    pub fn download(&self, file: &str, host: Host) -> Result<Option<PathBuf>, Error> {
        let endpoint = self.endpoint.trim_end_matches('/');
        let url = format!("{endpoint}/{}/resolve/main/{file}", self.name);
        let Some(commit) = self.commit(&url)? else { return Ok(None) };
        let folder = self.cache.path().join(Repo::model(self.name.clone()).folder_name());
        let path = folder.join("snapshots").join(&commit).join(file);
        self.save(&url, &path, host).and_then(|()| self.cache.model(self.name.clone()).create_ref(&commit)).map_err(|cause| {
            Error::new(format!(
                "The download of {file} into {} stopped ({cause}). Run the command again to continue it.",
                folder.display()
            ))
        })?;
        Ok(Some(path))
    }

    /// The commit of the model's main branch, if that has the file at `url`.
    fn commit(&self, url: &str) -> Result<Option<String>, Error> {
        let (endpoint, mut url) = (&self.endpoint, url.to_owned());
        for _ in 0..MAX_REDIRECTS {
            // Large files redirect to another host, which does not know the commit.
            let response = self.request(Method::HEAD, &url, 0, 0).map_err(|cause| {
                Error::new(format!("The hub at {endpoint} could not be reached ({cause})."))
            })?;
            let commit = header(&response, "x-repo-commit").filter(|commit| {
                !commit.is_empty() && commit.chars().all(|c| c.is_ascii_alphanumeric())
            });
            match (response.status().as_u16(), commit, header(&response, "location")) {
                (404, ..) => return Ok(None),
                (401 | 403, ..) => refuse!(
                    "It is no folder, and the hub has no such model or does not give it to you. \
                     Check its name. For a private or gated model, set HF_TOKEN."
                ),
                (200..=399, Some(commit), _) => return Ok(Some(commit.into())),
                // The model has been renamed.
                (300..=399, None, Some(path)) if path.starts_with('/') => {
                    url = url.split('/').take(3).collect::<Vec<_>>().join("/") + path;
                }
                (200..=399, ..) => break,
                (status, ..) => {
                    refuse!("The hub at {endpoint} answered with status {status}. Try again later.")
                }
            }
        }
        refuse!("The server at {endpoint} does not answer as the Hugging Face Hub does.")
    }

    /// Appends to a partial file, which gets its final name only when it is whole.
    fn save(&self, url: &str, path: &Path, host: Host) -> io::Result<()> {
        let partial = path.with_added_extension("incomplete");
        fs::create_dir_all(path.parent().expect("it lies in a snapshot"))?;
        let mut file = File::options().create(true).write(true).truncate(false).open(&partial)?;
        // Another process may be downloading the same file. Some file systems have no locks.
        _ = file.lock();
        if path.exists() {
            _ = fs::remove_file(partial);
            return Ok(());
        }
        // The last byte is asked for again, because a range that starts at the end is an error.
        let mut start = file.metadata()?.len().saturating_sub(1);
        let response =
            self.request(Method::GET, url, start, MAX_REDIRECTS).map_err(io::Error::other)?;
        match response.status().as_u16() {
            206 => {}
            200 => start = 0,
            status => return Err(io::Error::other(format!("status {status}"))),
        }
        file.set_len(start)?;
        file.seek(io::SeekFrom::End(0))?;
        let length = response.body().content_length();
        let (mut body, mut buffer, mut received) =
            (response.into_body().into_reader(), vec![0; 1 << 20], 0);
        while let count @ 1.. = body.read(&mut buffer)? {
            file.write_all(&buffer[..count])?;
            received += count as u64;
            length.inspect(|&length| host.report(received as f64 / length as f64));
        }
        file.sync_all()?;
        fs::rename(partial, path)
    }

    /// The token is not sent on after a redirect, unless that stays on the same host.
    fn request(
        &self,
        method: Method,
        url: &str,
        start: u64,
        redirects: u32,
    ) -> Result<Response<Body>, ureq::Error> {
        let mut request = Request::builder().method(method).uri(url);
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        if start > 0 {
            request = request.header("range", format!("bytes={start}-"));
        }
        let request = self.agent.configure_request(request.body(())?).max_redirects(redirects);
        self.agent
            .run(request.redirect_auth_headers(ureq::config::RedirectAuthHeaders::SameHost).build())
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}
