"""Train weights/phones.onnx: two phone classifiers on the frozen encoder.

The aligner hears learners and noise too, and finds times. The native head hears native speakers
alone, and gives the likelihoods.
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from joblib import Parallel, delayed
from scipy import signal
from torch import Tensor, nn

from oracy.audio.windows import Recording
from oracy.core.files import WEIGHTS
from oracy.core.phones import CLASSES, SILENCE
from oracy.core.units import FRAME_RATE, SAMPLE_RATE, Floats, Indices
from oracy.engine.shape import TAPPED_LAYERS, WIDTH
from recipes import augment
from recipes.corpora import Folders
from recipes.networks import export, fit
from recipes.plans import learner_plans, native_plans
from recipes.remembering import remembering_encoder
from recipes.takes import Plan, Take, noises, seeded
from recipes.teacher import ARPABET, TEACHER_LAG, Lesson, lessons

# The last layer leans towards the word that was meant, so the heads read the others.
INPUTS = WIDTH * (len(TAPPED_LAYERS) - 1)
HIDDEN = 256
UNKNOWN = -100  # a frame that the loss ignores
# Below this rating, the phones of the text are too often not the phones that were said.
LEAST_ACCURACY = 5
CROP, BATCH, EPOCHS = 64, 32, 3
NOISE_TAKES = 120

Example = tuple[Path, Indices]


class PhoneHead(nn.Module):
    def __init__(self, context: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(INPUTS, HIDDEN), nn.GELU(), nn.Dropout(0.15))
        self.neighbours = nn.Conv1d(HIDDEN, HIDDEN, context, padding=context // 2)
        self.classify = nn.Sequential(nn.GELU(), nn.Dropout(0.1), nn.Linear(HIDDEN, len(CLASSES)))

    def forward(self, states: Tensor) -> Tensor:
        hidden = self.project(states[..., :INPUTS])
        return (
            self.classify(hidden + self.neighbours(hidden.transpose(1, 2)).transpose(1, 2))
            .float()
            .log_softmax(-1)
        )


class BothHeads(nn.ModuleDict):
    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        return tuple(head(states) for head in self.values())


def frame_labels(take: Take, frames: int, taught: dict[str, Lesson]) -> Indices:
    centres = (np.arange(frames) + 0.5) / FRAME_RATE - TEACHER_LAG
    labels = np.full(frames, SILENCE)
    for index, clip in enumerate(take.clips):
        if clip.id in taught:
            spans = [(ARPABET.index(name), *times) for name, *times in taught[clip.id].phones]
            if float(clip.row.get("accuracy", 10)) < LEAST_ACCURACY:
                spans = [(UNKNOWN, spans[0][1] - 0.3, spans[-1][2] + 0.3)]
        else:
            spans = [(UNKNOWN, 0, take.starts[index + 1] - take.starts[index])]
        for label, start, end in spans:
            times = [take.time(index, start), take.time(index, end, ending=True)]
            labels[slice(*np.searchsorted(centres, times))] = label
    return labels


def not_speech(name: str, folders: Folders) -> Floats:
    """Noise, or tones and chords with and without overtones."""
    random = seeded(name)
    length = int(random.uniform(2, 12) * SAMPLE_RATE)
    if random.random() < 0.7:
        return augment.degrade(
            augment.noise(length, noises(folders), random), noises(folders), random
        )
    wave = random.choice([np.sin, np.sin, signal.square, signal.sawtooth])
    time = np.arange(length // random.choice([1, 1, 8, 20])) / SAMPLE_RATE
    decay, voices = np.exp(-time * random.choice([0, 4])), random.integers(1, 4)
    notes = [
        decay * sum(wave(2 * np.pi * 50 * 40 ** random.random() * time) for _ in range(voices))
        for _ in range(length // len(time))
    ]
    return np.concatenate(notes).astype(np.float32)


def examples_of(plan: Plan, folders: Folders) -> list[Example]:
    encoder, taught = remembering_encoder(folders), lessons(folders)
    take = plan.record(folders) if plan.clips else Take(not_speech(plan.name, folders), [], [], [])
    recording = Recording.of(take.samples)
    labels = frame_labels(take, len(recording.levels), taught)
    return [(encoder.file_of(recording.sound(w)), labels[w]) for w in recording.windows]


def examples(name: str, plans: list[Plan], folders: Folders) -> list[Example]:
    def compute() -> list[Example]:
        found = Parallel(n_jobs=-1)(delayed(examples_of)(plan, folders) for plan in plans)
        return [example for group in found for example in group]

    return folders.remember(f"phone-examples-{name}", compute)


def train(head: PhoneHead, material: list[Example]) -> dict[str, Tensor]:
    windows = [(np.load(file, "r"), labels) for file, labels in material if len(labels) >= CROP]
    sizes = np.array([len(labels) for _, labels in windows])
    random = seeded("crops")

    def loss() -> Tensor:
        states, targets = [], []
        for index in random.choice(len(windows), BATCH, p=sizes / sizes.sum()):
            # Drawing past the ends and clipping gives a window's edges their fair share.
            start = np.clip(
                random.integers(-CROP // 2, sizes[index] - CROP // 2), 0, sizes[index] - CROP
            )
            states.append(windows[index][0][start : start + CROP, :INPUTS])
            targets.append(windows[index][1][start : start + CROP])
        with torch.autocast("cpu", torch.bfloat16):
            guesses = head(torch.from_numpy(np.stack(states)).bfloat16())
        truth = torch.from_numpy(np.concatenate(targets))
        return nn.functional.cross_entropy(guesses.flatten(0, 1), truth, label_smoothing=0.01)

    fit(head, loss, steps=EPOCHS * int(sizes.sum()) // (CROP * BATCH), rate=2e-3, decay=0.1)
    return head.state_dict()


@torch.no_grad()
def accuracy(head: PhoneHead, material: list[Example]) -> float:
    right = [
        head(torch.from_numpy(np.load(file)[None, : len(labels)]).float())[0].argmax(1).numpy()
        == labels
        for file, labels in material
    ]
    return float(np.concatenate(right).mean())


def main(folders: Folders) -> None:
    learner = learner_plans(folders)
    native = examples("native", native_plans(folders), folders)
    learners = examples(
        "learners", learner["degraded"] + learner["revoiced"] + learner["paused"], folders
    )
    noise = examples("noise", [Plan(f"noise-{n}", []) for n in range(NOISE_TAKES)], folders)
    unseen = examples("unseen", native_plans(folders, held_out=True)[::4], folders)
    torch.manual_seed(0)
    heads = BothHeads({"aligner": PhoneHead(context=5), "native": PhoneHead(context=3)})
    for name, material in {"aligner": native + learners + 2 * noise, "native": native}.items():
        trained = folders.remember(f"phone-head-{name}", partial(train, heads[name], material))
        heads[name].load_state_dict(trained)
    heads.eval()
    for name, head in heads.items():
        print(f"{name}: {accuracy(head, unseen):.1%} of unseen native speakers' frames")
    states = torch.zeros(1, CROP, WIDTH * len(TAPPED_LAYERS))
    export(heads, {"states": states}, list(heads), WEIGHTS / "phones.onnx")


if __name__ == "__main__":
    main(Folders.from_command_line(__doc__))
