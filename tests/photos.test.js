// The pretrained model in the package: against transformers, and when downloads and files are faulty.
import assert from "node:assert/strict";
import { existsSync, openAsBlob, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { after, test } from "node:test";
import { createLab } from "zeroshot-lab";
import { Evaluator } from "zeroshot-lab/embeddings";
import { DEFAULT_MODEL, createPhotos } from "zeroshot-lab/photos";
import { hubResponse, isForWeights, modelFolder } from "./hub.js";

const lab = await createLab({ workers: 2 });
const requests = [];
let breaksAt = () => false;

// Like the hub, it redirects to a file server.
const server = createServer(({ url, headers: { range } }, response) => {
  if (!url.startsWith("/files/"))
    return response.writeHead(302, { location: `/files${url}` }).end();
  requests.push({ url, range });
  const { status, headers, body } = hubResponse(url.slice("/files".length), range);
  response.writeHead(status, headers);
  if (breaksAt(range)) response.write(body.subarray(0, 10), () => response.destroy());
  else response.end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const fresh = () => createPhotos(lab, { hub: `http://127.0.0.1:${server.address().port}` });
after(() => (server.close().closeAllConnections(), lab.close()));

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
const photo = (name) => new File([readFileSync(`tests/reference/photos/files/${name}`)], name);

function assertClose(found, expected, least = 0.995) {
  assert.ok(cosine(found, expected) > least, `The cosine is ${cosine(found, expected)}.`);
}

function filesIn(folder) {
  const open = async (name) => new File([await openAsBlob(`${folder}/${name}`)], `mine/${name}`);
  return Promise.all(readdirSync(folder).map(open));
}

/** The tiny SigLIP's first reference image, as a BMP file. */
function referencePicture() {
  const header = Buffer.alloc(54);
  header.write("BM");
  const fields = { 10: 54, 14: 40, 18: 32, 22: -32, 26: 1 + (24 << 16) };
  for (const [at, value] of Object.entries(fields)) header.writeInt32LE(value, Number(at));
  const pixels = Uint8Array.from({ length: 3 * 1024 }, (_, at) => {
    const index = (2 - (at % 3)) * 1024 + Math.floor(at / 3);
    return Math.round(((index ** 2 % 251) * 255) / 250);
  });
  return new File([header, pixels], "reference.bmp");
}

test("texts match transformers, from the hub, from shards and from a folder", async () => {
  const bare = (await filesIn(modelFolder("siglip"))).filter(
    ({ name }) => name !== "mine/tokenizer.json",
  );
  for (const [name, source] of [
    ["siglip", "tiny/siglip"],
    ["clip", "tiny/clip"],
    ["siglip", bare],
  ]) {
    const { texts, text_embeddings } = json(`${modelFolder(name)}reference.json`);
    const model = fresh().model(source);
    await model.download("text");
    const found = await model.embedTexts(texts);
    found.forEach(({ embedding }, at) => assertClose(embedding, text_embeddings[at]));
    assert.deepEqual([found[0].isCut, found.at(-1).isCut], [false, true]);
    const { text, vision } = await model.status();
    assert.deepEqual([text.missing, vision.missing], [0, vision.bytes]);
  }
});

test("photos match transformers, in order, and bad files are skipped with a reason", async () => {
  const model = fresh().model("tiny/siglip");
  await assert.rejects(model.embedPhotos([photo("plain.jpg")]), /has not been downloaded/);
  await model.download("vision");
  const cut = new File([photo("plain.jpg").slice(0, 800)], "cut.jpg");
  const files = [
    referencePicture(),
    cut,
    photo("plain.png"),
    new File(["hello"], "a.jpg"),
    photo("png-named.jpg"),
  ];
  const arrived = [];
  const results = await model.embedPhotos(files, { onPhoto: (result) => arrived.push(result) });
  assertClose(
    results[0].embedding,
    json(`${modelFolder("siglip")}reference.json`).image_embeddings[0],
  );
  assert.match(results[1].problem, /cut short/);
  assert.match(results[3].problem, /not a JPEG/);
  assert.deepEqual([results[2].id, results[2].embedding], [results[4].id, results[4].embedding]);
  assert.equal(arrived.length, 5);
});

test("a broken download resumes, at the same revision", async () => {
  const model = fresh().model("tiny/clip");
  requests.length = 0;
  assert.equal(await model.status(), undefined);
  assert.deepEqual(requests, []);
  let count = 0;
  breaksAt = (range) => isForWeights(range) && ++count === 2;
  await assert.rejects(
    model.download("text"),
    /tiny\/clip was not downloaded: the connection failed/,
  );
  const { bytes, missing } = (await model.status()).text;
  assert.ok(missing > 0 && missing < bytes);
  await model.download("text");
  assert.equal((await model.status()).text.missing, 0);
  const ranges = requests
    .filter(({ range }) => isForWeights(range))
    .map(({ url, range }) => url + range);
  assert.equal(ranges.length, new Set(ranges).size + 1);
  assert.ok(requests.slice(1).every(({ url }) => url.includes("/c0ffee/")));
});

test("an unsupported or unknown model is refused by name, before any weights", async () => {
  requests.length = 0;
  await assert.rejects(fresh().model("tiny/bert").download("text"), /tiny\/bert .*bert/);
  assert.equal(requests.length, 1);
  await assert.rejects(fresh().model("tiny/none").lookUp(), /no public model/);
  assert.throws(() => fresh().model("../x"), /owner\/model/);
});

test("folders and tables give labels, and similarities are cosines", async () => {
  const [photos, evaluator] = [fresh(), new Evaluator(lab)];
  const files = ["cat/a.jpg", "cat/.b.jpg", "dog/c.jpg", "d.jpg"].map((name) => new File([], name));
  const paths = (await photos.withoutIgnored(files)).map(({ name }) => name);
  const classes = ["cat", "dog"];
  assert.deepEqual(await photos.labelsFromFolders(paths), {
    classes,
    labels: [0, 1, null],
    unmatched: [],
  });
  const table = new File(["file,label\nd.jpg,cat\na.jpg,dog"], "labels.csv");
  assert.deepEqual(await evaluator.labelsOf(table, paths), { classes, labels: [1, null, 0] });
  const found = await evaluator.similarities([2, 0], {
    embeddings: [3, 4, 5, 0, 0, 2],
    classes: [0, 1, 1],
  });
  const rounded = (values) => values.map((value) => Number(value.toFixed(4)));
  assert.deepEqual(
    [rounded(found.prompts), rounded(found.classes)],
    [
      [0.6, 1, 0],
      [0.6, 0.7071],
    ],
  );
  evaluator.close();
});

/** The default model's folder in the cache of Hugging Face's clients, if it has been downloaded. */
function cachedDefault() {
  const home = process.env.HF_HOME ?? `${homedir()}/.cache/huggingface`;
  const folder = `${home}/hub/models--${DEFAULT_MODEL.replace("/", "--")}/snapshots`;
  const snapshots = existsSync(folder)
    ? readdirSync(folder).map((name) => `${folder}/${name}`)
    : [];
  return snapshots.find((path) => existsSync(`${path}/model.safetensors`));
}

test("the default model gives what the page shows as precomputed", async () => {
  const samples = json("www/src/real/photos/precomputed/samples.json");
  const unpacked = (base64) => [...Int8Array.from(Buffer.from(base64, "base64"))];
  const cached = cachedDefault();
  const model = createPhotos(lab).model(cached ? await filesIn(cached) : DEFAULT_MODEL);
  const { text, vision } = await model.lookUp();
  assert.deepEqual({ text, vision }, samples.sizes);
  await Promise.all([model.download("text"), model.download("vision")]);

  const [[prompt, expected]] = Object.entries(samples.texts);
  assertClose((await model.embedTexts([prompt]))[0].embedding, unpacked(expected));
  // The page's copy of a picture is small and compressed, so it need only be nearest to its original.
  const { pictures } = samples.emoji;
  const [{ embedding }] = await model.embedPhotos([
    new File([Buffer.from(pictures[5].webp, "base64")], "5"),
  ]);
  const cosines = pictures.map((own) => cosine(embedding, unpacked(own.embedding)));
  assert.equal(cosines.indexOf(Math.max(...cosines)), 5);
  model.close();
});
