"""Writes two tiny models with random weights, and what `transformers` computes with them.

    pip install torch transformers sentencepiece protobuf
    python crate/pretrained/tests/models/make.py

The sizes are odd on purpose, so that no kernel's tile or block divides them.
"""

import io
import json
import string
from pathlib import Path

import sentencepiece
import tokenizers
import torch
import transformers
from safetensors.torch import save_file
from sentencepiece import sentencepiece_model_pb2

HERE = Path(__file__).parent
NOUNS = ["cat", "dog", "horse", "bird", "fish", "apple", "banana", "tree", "flower", "car", "house", "photo", "picture", "drawing"]
CORPUS = [f"a {kind} of the {size} {noun}" for kind in NOUNS[-3:] for size in ("small", "red") for noun in NOUNS]
CORPUS.append("the quick brown fox jumps over the lazy dog")
TEXTS = [
    "a photo of a cat",
    "A Photo of a CAT.",
    "a dog/horse, <small>; it's   red!",
    "",
    "café 🐈 42",
    "a small red bird " * 12,
]


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def randomise(model: torch.nn.Module) -> None:
    """The library's own initial values leave biases at 0 and gains at 1, which would hide mistakes."""
    torch.manual_seed(0)
    for name, values in model.named_parameters():
        if name.startswith("logit_"):
            values.fill_(2.5 if name == "logit_scale" else -3.0)
        elif "norm" in name and name.endswith("weight"):
            values.normal_(1.0, 0.3)
        elif values.dim() > 1 and "token_embedding" not in name:
            values.normal_(0.0, 1.2 * values[0].numel() ** -0.5)
        else:
            values.normal_(0.0, 0.1 if name.endswith("bias") else 1.0)


def write_reference(folder: Path, model: torch.nn.Module, tokenizer: object) -> None:
    size, length = model.config.vision_config.image_size, model.config.text_config.max_position_embeddings
    # The test makes the same pixels by the same formula.
    pixels = (torch.arange(3 * 3 * size * size) ** 2 % 251 / 125 - 1).reshape(3, 3, size, size)
    ids = tokenizer(TEXTS, padding="max_length", max_length=length, truncation=True, return_tensors="pt").input_ids

    def rows(values: torch.Tensor) -> list[list[float]]:
        return values.double().round(decimals=5).tolist()

    reference = {
        "texts": TEXTS,
        "ids": ids.tolist(),
        "is_cut": [len(tokenizer(text).input_ids) > length for text in TEXTS],
        "image_embeddings": rows(model.get_image_features(pixel_values=pixels).pooler_output),
        "text_embeddings": rows(model.get_text_features(input_ids=ids).pooler_output),
        "logits": rows(model(input_ids=ids, pixel_values=pixels).logits_per_image),
    }
    write_json(folder / "reference.json", reference)


def write_siglip_tokenizer(folder: Path) -> transformers.SiglipTokenizer:
    """Writes spiece.model, which `transformers` reads, and the tokenizer.json that the hub's models add."""
    trained = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(CORPUS), model_writer=trained, vocab_size=320, hard_vocab_limit=False,
        byte_fallback=True, normalization_rule_name="identity", character_coverage=1.0, minloglevel=2,
        pad_id=0, eos_id=1, unk_id=2, bos_id=-1,
    )
    (folder / "spiece.model").write_bytes(trained.getvalue())
    pieces = sentencepiece_model_pb2.ModelProto.FromString(trained.getvalue()).pieces
    fast = tokenizers.Tokenizer(tokenizers.models.Unigram([(p.piece, p.score) for p in pieces], 2, True))
    fast.add_special_tokens(["<pad>", "</s>", "<unk>"])
    # Like the real file, this one fails to drop "/", "<" and ">".
    marks = "".join("\\" + mark for mark in string.punctuation if mark not in "/<>")
    steps = tokenizers.normalizers
    fast.normalizer = steps.Sequence([
        steps.Lowercase(),
        steps.Replace(tokenizers.Regex(f"[{marks}]"), ""),
        steps.Replace(tokenizers.Regex(r"\s+"), " "),
        steps.Strip(),
    ])
    fast.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    fast.post_processor = tokenizers.processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    fast.save(str(folder / "tokenizer.json"), pretty=False)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "SiglipTokenizer", "pad_token": "</s>"})
    return transformers.AutoTokenizer.from_pretrained(folder)


def write_siglip(folder: Path) -> None:
    """SigLIP is saved in one file of float32."""
    tokenizer = write_siglip_tokenizer(folder)
    sizes = {"hidden_size": 36, "intermediate_size": 41, "num_hidden_layers": 2, "num_attention_heads": 4}
    model = transformers.SiglipModel(transformers.SiglipConfig(
        text_config=sizes | {"vocab_size": len(tokenizer), "max_position_embeddings": 32},
        vision_config=sizes | {"image_size": 32, "patch_size": 6},
    )).eval()
    randomise(model)
    model.save_pretrained(folder)
    write_json(folder / "preprocessor_config.json", {
        "image_processor_type": "SiglipImageProcessor", "size": {"height": 32, "width": 32},
    })
    write_reference(folder, model, tokenizer)


def write_clip(folder: Path) -> None:
    """CLIP is saved in two shards, one of float16 and one of bfloat16."""
    trained = transformers.CLIPTokenizer().backend_tokenizer
    alphabet = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    trained.train_from_iterator(CORPUS, tokenizers.trainers.BpeTrainer(end_of_word_suffix="</w>", show_progress=False))
    merges = [tuple(pair) for pair in json.loads(trained.to_str())["model"]["merges"]]
    words = alphabet + [letter + "</w>" for letter in alphabet] + [a + b for a, b in merges]
    words += ["<|startoftext|>", "<|endoftext|>"]
    tokenizer = transformers.CLIPTokenizer(vocab={word: at for at, word in enumerate(words)}, merges=merges)
    tokenizer.save_pretrained(folder)
    write_json(folder / "tokenizer.json", json.loads((folder / "tokenizer.json").read_text(encoding="utf-8")))

    sizes = {"intermediate_size": 50, "num_hidden_layers": 2, "num_attention_heads": 3}
    text = {"hidden_size": 33, "vocab_size": len(words), "max_position_embeddings": 19}
    model = transformers.CLIPModel(transformers.CLIPConfig(
        text_config=sizes | text | {"bos_token_id": len(words) - 2, "eos_token_id": len(words) - 1},
        vision_config=sizes | {"hidden_size": 42, "image_size": 28, "patch_size": 7, "hidden_act": "gelu"},
        projection_dim=20,
    )).eval()
    randomise(model)
    shards: list[dict[str, torch.Tensor]] = [{}, {}]
    for at, (name, values) in enumerate(model.named_parameters()):
        shards[at % 2][name] = values.to([torch.float16, torch.bfloat16][at % 2])
        values.copy_(shards[at % 2][name])
    files = {f"model-0000{at + 1}-of-00002.safetensors": shard for at, shard in enumerate(shards)}
    for file, shard in files.items():
        save_file(shard, folder / file, metadata={"format": "pt"})
    weight_map = {name: file for file, shard in files.items() for name in shard}
    write_json(folder / "model.safetensors.index.json", {"metadata": {}, "weight_map": weight_map})
    model.config.save_pretrained(folder)
    write_json(folder / "preprocessor_config.json", {
        "image_processor_type": "CLIPImageProcessor",
        "size": {"shortest_edge": 28}, "crop_size": {"height": 28, "width": 28},
    })
    write_reference(folder, model, tokenizer)


with torch.no_grad():
    for name, write in [("siglip", write_siglip), ("clip", write_clip)]:
        (HERE / name).mkdir(exist_ok=True)
        write(HERE / name)
