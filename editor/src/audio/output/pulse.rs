//! A PulseAudio server, or PipeWire in its place.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::Receiver;

use anyhow::Context as _;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use crate::audio::mixer::{Mixer, Order};

/// That of the game's own files.
const RATE: u32 = 44_100;
const FRAME_BYTES: u32 = size_of::<[f32; 2]>() as u32;
/// How much the server holds ahead of the speakers.
const LATENCY_FRAMES: u32 = RATE * 60 / 1000;

pub(in crate::audio) fn play(orders: Receiver<Order>) -> anyhow::Result<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(&Command::CreatePlaybackStream(stream_parameters()))?;
    let (mut mixer, mut frames) = (Mixer::new(orders, RATE), Vec::new());
    let mut wanted = stream.requested_bytes;
    loop {
        frames.resize((wanted / FRAME_BYTES).min(RATE) as usize, [0.0; 2]);
        if !mixer.fill(&mut frames) {
            return Ok(());
        }
        if !frames.is_empty() {
            let samples = frames.as_flattened().iter();
            let bytes = Vec::from_iter(samples.flat_map(|it| it.to_le_bytes()));
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted = server.next_request()?;
    }
}

fn stream_parameters() -> protocol::PlaybackStreamParams {
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 2,
            sample_rate: RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        cvolume: Some(protocol::ChannelVolume::norm(2)),
        buffer_attr: BufferAttr {
            target_length: LATENCY_FRAMES * FRAME_BYTES,
            minimum_request_length: LATENCY_FRAMES / 6 * FRAME_BYTES,
            ..BufferAttr::default()
        },
        flags: StreamFlags {
            adjust_latency: true,
            ..StreamFlags::default()
        },
        props: named(protocol::Prop::MediaName, c"Play-test"),
        ..Default::default()
    }
}

fn named(property: protocol::Prop, name: &std::ffi::CStr) -> protocol::Props {
    let mut properties = protocol::Props::new();
    properties.set(property, name);
    properties
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> anyhow::Result<Self> {
        let path = pulseaudio::socket_path_from_env().context("there is no sound server")?;
        let mut server = Self {
            socket: BufReader::new(UnixStream::connect(path)?),
            version: protocol::MAX_VERSION,
        };
        // A server knows its own user without one, but wants one of the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|it| std::fs::read(it).ok());
        let greeting: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(greeting.version);
        let name = named(protocol::Prop::ApplicationName, c"Skywright");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(name))?;
        Ok(server)
    }

    fn ask<T: CommandReply>(&mut self, command: &Command) -> anyhow::Result<T> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Waits until the server wants more, and gives the number of bytes.
    fn next_request(&mut self) -> anyhow::Result<u32> {
        loop {
            // Each message is read whole, so that one which is not understood can be passed over.
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            let mut message = Vec::new();
            (&mut self.socket)
                .take(length.into())
                .read_to_end(&mut message)?;
            match Command::read_tag_prefixed(&mut &message[..], self.version) {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => anyhow::bail!("the stream was ended"),
                _ => {}
            }
        }
    }
}
