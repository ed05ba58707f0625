//! What each of the arcade's sounds is made of. The desk and the page play the same samples.

mod synth;
#[cfg(test)]
mod tests;

use breadcade_arcade::Sound;

use self::synth::Voice::{self, Blast, Chime, Reed};
pub(crate) use self::synth::{Note, Tune, render};

/// Notes of this scale go well together, in whatever order waves bring them.
const PENTATONIC: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];
/// Waves after this one stay on its note, as any higher would be shrill.
const HIGHEST_WAVE: u8 = 16;

pub(crate) fn tune(sound: Sound) -> Tune {
    match sound {
        Sound::Swap => vec![slide(Chime, [2.0, 9.0], 0.09, 0.16)],
        Sound::Refusal => run(Reed, &[-3.0, -7.0], 0.11, 0.13, 0.2),
        Sound::Wave(wave) => {
            let step = usize::from(wave.clamp(1, HIGHEST_WAVE)) + 2;
            let pitch = PENTATONIC[step % 5] + 12.0 * (step / 5) as f32;
            run(Chime, &[pitch - 5.0, pitch], 0.045, 0.36, 0.2)
        }
        Sound::Blast => vec![slide(Blast, [-8.0, -32.0], 0.6, 0.55)],
        Sound::LastSecond(left) => {
            let pitch = if left > 3 { 19.0 } else { 24.0 };
            vec![slide(Reed, [pitch; 2], 0.08, 0.18)]
        }
        Sound::Countdown(0) => vec![slide(Reed, [21.0; 2], 0.45, 0.22)],
        Sound::Countdown(_) => vec![slide(Reed, [9.0; 2], 0.18, 0.22)],
        Sound::Hit => run(Chime, &[19.0, 24.0], 0.06, 0.26, 0.22),
        Sound::Miss => vec![slide(Reed, [-3.0, -12.0], 0.32, 0.3)],
        Sound::Marks { placed, misplaced } => {
            let mut pitches = vec![24.0; placed.into()];
            pitches.extend(vec![16.0; misplaced.into()]);
            if pitches.is_empty() {
                pitches.push(0.0);
            }
            run(Chime, &pitches, 0.12, 0.2, 0.24)
        }
        Sound::Win => {
            let mut fanfare = run(Chime, &[12.0, 16.0, 19.0], 0.1, 0.3, 0.2);
            let chord = run(Chime, &[16.0, 19.0, 24.0], 0.012, 0.8, 0.13);
            fanfare.extend(chord.into_iter().map(|note| note.after(0.34)));
            fanfare
        }
        Sound::Loss => {
            let mut fall = run(Reed, &[7.0, 3.0, 0.0], 0.17, 0.28, 0.2);
            fall.push(slide(Reed, [-5.0, -6.0], 0.6, 0.22).after(0.51));
            fall
        }
        _ => Tune::new(),
    }
}

fn slide(voice: Voice, pitch: [f32; 2], length: f32, volume: f32) -> Note {
    Note {
        voice,
        start: 0.0,
        length,
        pitch,
        volume,
    }
}

/// Notes that start `gap` seconds apart.
fn run(voice: Voice, pitches: &[f32], gap: f32, length: f32, volume: f32) -> Tune {
    let note = |(index, &pitch): (usize, &f32)| {
        slide(voice, [pitch; 2], length, volume).after(index as f32 * gap)
    };
    pitches.iter().enumerate().map(note).collect()
}
