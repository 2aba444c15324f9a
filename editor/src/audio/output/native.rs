//! The default device of Windows or macOS.

use std::sync::mpsc::{self, Receiver};

use anyhow::Context as _;
use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::audio::mixer::{Mixer, Order};

pub(in crate::audio) fn play(orders: Receiver<Order>) -> anyhow::Result<()> {
    let device = cpal::default_host().default_output_device();
    let device = device.context("there is no audio device")?;
    let config: cpal::StreamConfig = device.default_output_config()?.into();
    let channels = usize::from(config.channels).max(1);
    let (mut mixer, mut frames) = (Mixer::new(orders, config.sample_rate), Vec::new());
    let (end, ended) = mpsc::sync_channel(1);
    let fail = end.clone();
    let feed = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        if !mixer.fill(&mut frames) {
            _ = end.try_send(());
        }
        samples.fill(0.0);
        for (out, &[left, right]) in samples.chunks_exact_mut(channels).zip(&frames) {
            match out {
                [first, second, ..] => (*first, *second) = (left, right),
                only => only.fill((left + right) / 2.0),
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            _ = fail.try_send(());
        }
    };
    let stream = device.build_output_stream(config, feed, on_error, None)?;
    stream.play()?;
    Ok(ended.recv()?)
}
