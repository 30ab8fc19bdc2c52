"""Fine-tunes the network: `python -m training.train_network LABELS CORPORA`."""

import random
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from transformers import AutoModel

from issuekb.comments.model import OUTPUTS
from issuekb.comments.network import NETWORK, TOKENS, network_input
from issuekb.index.encoders import load_tokenizer
from training.command import FOLDER, Command
from training.comment_labels import UNKNOWN, Labelled, load_labels

BASE = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS = 2
BATCH = 24
LEARNING_RATE = 1e-4
_WARM_UP = 0.06

_KIND_WEIGHT = 0.3


@dataclass(frozen=True)
class Case:
    text: str
    step: int = UNKNOWN
    answer: int = UNKNOWN
    kind: int = UNKNOWN


class Scorer(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            BASE, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0, attn_implementation="eager"
        )
        self.encoder.pooler = None
        # Left as they are, the vectors of words that no label has still fit beside the others.
        self.encoder.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, len(OUTPUTS))

    def forward(self, ids: Any, mask: Any = None) -> Any:
        states = self.encoder(input_ids=ids, attention_mask=mask)[0]
        mean = states.mean(1) if mask is None else (states * mask[..., None]).sum(1) / mask.sum(1)[:, None]
        return self.head(mean)


def cases(examples: Sequence[Labelled]) -> list[Case]:
    posts = ((each, post) for each in examples if not each.is_held_out for post in each.posts)
    found = (Case(network_input(each.thread.title, post), *each.truth(post)) for each, post in posts)
    return [each for each in found if each != Case(each.text)]


def fine_tune(labelled: Sequence[Case], out: Path) -> None:
    torch.manual_seed(0)
    specification, scorer = Tokenizer.from_pretrained(BASE).to_str(), Scorer()
    tokenizer = load_tokenizer(specification, TOKENS)
    rows = [(tokenizer.encode(each.text).ids, (each.step, each.answer, each.kind)) for each in labelled]
    batches = list(_batches(rows))
    parts = [
        {"params": scorer.encoder.encoder.parameters(), "lr": LEARNING_RATE},
        {"params": scorer.head.parameters(), "lr": 10 * LEARNING_RATE},
    ]
    optimiser = torch.optim.AdamW(parts, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _rate(step, len(batches)))
    for ids, labels in batches:
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            scores = scorer(ids, (ids > 0).long())
        _loss(scores.float(), labels).backward()
        torch.nn.utils.clip_grad_norm_(scorer.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    _export(scorer, specification, out)


def _loss(scores: Any, labels: Any) -> Any:
    functional, known = torch.nn.functional, labels[:, :2] != UNKNOWN
    either = functional.binary_cross_entropy_with_logits(
        scores[:, :2][known], labels[:, :2][known].float(), reduction="sum"
    )
    kind = functional.cross_entropy(scores[:, 2:], labels[:, 2], reduction="sum")
    return (either + _KIND_WEIGHT * kind) / len(labels)


def _batches(rows: Sequence[tuple[list[int], tuple[int, int, int]]]) -> Iterator[tuple[Any, Any]]:
    """Posts of about one length go together, which halves the work."""
    chance = random.Random(0)
    for _ in range(EPOCHS):
        ordered = sorted(rows, key=lambda row: len(row[0]) + 4 * chance.random())
        starts = range(0, len(ordered), BATCH)
        for start in chance.sample(starts, len(starts)):
            ids, labels = zip(*ordered[start : start + BATCH], strict=True)
            padded = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, ids)), batch_first=True)
            yield padded, torch.tensor(labels).long()


def _rate(step: int, steps: int) -> float:
    return min((step + 1) / (_WARM_UP * steps), 1 - step / steps)


def _export(scorer: Scorer, specification: str, out: Path) -> None:
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        full = Path(folder, "full.onnx")
        sample = torch.tensor([load_tokenizer(specification, TOKENS).encode("Any text will do.").ids])
        torch.onnx.export(
            scorer.eval(),
            (sample,),
            full,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits a weight, since eight overflow on processors that have only AVX2.
        quantize_dynamic(full, out, per_channel=True, reduce_range=True)
    network = onnx.load(out)
    onnx.helper.set_model_props(network, {"tokenizer": specification, "fine-tuned from": BASE})
    onnx.save(network, out)


@click.command(cls=Command)
@click.argument("labels", type=FOLDER)
@click.argument("corpora", type=FOLDER)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=NETWORK)
def main(labels: Path, corpora: Path, out: Path) -> None:
    """Train on the LABELS folder and the dumps in CORPORA, and write the network."""
    labelled = cases(load_labels(labels, corpora))
    fine_tune(labelled, out)
    click.echo(f"Trained on {len(labelled):,} comments and wrote {out}.", err=True)


if __name__ == "__main__":
    main()
