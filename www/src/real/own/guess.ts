// A first guess at each array's part, from its name and shape. The user sees it, and can change it.
import { type Part, type Role, setsOf } from "./parts.js";

const IMAGES = /image|img|visual|vision|^x$/;
const PROMPTS = /prompt|template|caption|text|txt|class/;
const CAPTIONS = /caption|text/;
const LABELS = /label|target|^y$/;

/** The same parts, with a role for each that the user has not given one. */
export function guess(given: Part[]): Part[] {
  const parts = given.map((part): Part =>
    part.isChosen ? { ...part } : { ...part, role: "unused", set: undefined },
  );
  const open = (test: (part: Part) => boolean): Part[] =>
    parts.filter((part) => !part.isChosen && part.role === "unused" && test(part));
  /** Gives a role that is free to the first candidate that has no rival in its own file. */
  const cast = (role: Role, candidates: Part[], set?: string): Part | undefined => {
    const isAlone = (part: Part): boolean =>
      candidates.every((other) => other === part || other.file !== part.file);
    const holder = parts.find((part) => part.role === role && part.set === set);
    const chosen = holder ?? candidates.find(isAlone);
    return chosen && Object.assign(chosen, { role, set });
  };
  const companions = (prompts: Part): Part[] =>
    open((part) => !isMatrix(part) && stem(part).startsWith(stem(prompts)));

  const tallest = open(isTable).toSorted((a, b) => rows(b) - rows(a));
  // A template may well be named "an image of a". Then others have its shape, and the images are more.
  const isOneOfMany = (part: Part): boolean =>
    tallest.some((other) => rows(other) > rows(part)) &&
    tallest.some((other) => other !== part && isAlike(other, part) && !CAPTIONS.test(stem(other)));
  const images =
    cast("images", tallest.filter((part) => isOfImages(part) && !isOneOfMany(part)).slice(0, 1)) ??
    cast("images", tallest.filter((part) => !PROMPTS.test(stem(part))).slice(0, 1));
  const paired = open((part) => isTable(part) && has(part, images && rows(images)));
  cast(
    "captions",
    paired.filter((part) => CAPTIONS.test(stem(part)) && !companions(part).some(isOwners)),
  );

  const matrices = open(isMatrix);
  const hasTwin = (part: Part): boolean =>
    matrices.some((other) => other !== part && isAlike(other, part));
  for (const part of matrices.filter((part) => !isOfImages(part) || hasTwin(part))) {
    // Files of one shape are a template each, unless they come with lists of their own.
    const isTemplate = (one: Part): boolean => isTable(one) && companions(one).length === 0;
    const twin = parts.find(
      (other) => other.role === "prompts" && isAlike(other, part) && isTemplate(other),
    );
    Object.assign(part, { role: "prompts", set: (isTemplate(part) && twin?.set) || part.label });
  }
  const leaders = setsOf(parts).flatMap(
    (set) => parts.find((part) => part.role === "prompts" && part.set === set) ?? [],
  );
  // The longest name first, or "prompts" would take the lists of "prompts-2".
  for (const leader of leaders.toSorted((a, b) => stem(b).length - stem(a).length)) {
    if (isTable(leader)) cast("owners", companions(leader).filter(isOwners), leader.set);
    cast(
      "texts",
      companions(leader).filter((part) => isText(part) && !isOwners(part)),
      leader.set,
    );
  }

  const lists = (test: (part: Part) => boolean): Part[] =>
    open((part) => !isMatrix(part) && test(part));
  const perImage = lists(
    (part) => has(part, images && rows(images)) && !/caption|file|path/.test(stem(part)),
  );
  cast(
    "labels",
    perImage.filter((part) => LABELS.test(stem(part))),
  );
  cast("labels", perImage);
  cast(
    "labels",
    lists((part) => LABELS.test(stem(part))),
  );
  for (const leader of leaders) {
    const isFlat = (part: Part): boolean =>
      isTable(leader) && !isText(part) && has(part, rows(leader));
    cast(
      "owners",
      lists((part) => isFlat(part) && isOwners(part)),
      leader.set,
    );
    const own = parts.filter((part) => part.role === "prompts" && part.set === leader.set);
    const each = isTable(leader) ? own.length : (leader.shape[1] ?? 1);
    const fits = (part: Part): boolean => has(part, each) || has(part, each * rows(leader));
    const isWords = (part: Part): boolean =>
      isText(part) && /prompt|template|text/.test(words(part));
    cast(
      "texts",
      lists((part) => isWords(part) && fits(part)),
      leader.set,
    );
  }
  const names = lists((part) => isText(part) && /class|name|categor|label/.test(words(part)));
  cast(
    "classes",
    names.filter((part) => leaders.some((leader) => has(part, rows(leader)))),
  );
  cast("classes", names);
  return parts;
}

function stem({ file, name }: Part): string {
  return (name || file.name.replace(/\.\w+$/, "")).toLowerCase();
}

function words(part: Part): string {
  return part.label.toLowerCase();
}

function axes({ shape }: Part): number[] {
  return shape.filter((length) => length > 1);
}

function isText({ element }: Part): boolean {
  return element === "text";
}

function isMatrix(part: Part): boolean {
  return !isText(part) && axes(part).length > 1;
}

function isTable(part: Part): boolean {
  return isMatrix(part) && axes(part).length === 2;
}

function isAlike(one: Part, other: Part): boolean {
  return one.shape.join() === other.shape.join();
}

function isOfImages(part: Part): boolean {
  return IMAGES.test(stem(part)) && !PROMPTS.test(stem(part));
}

function isOwners(part: Part): boolean {
  return /class|label/.test(stem(part));
}

function rows(part: Part): number {
  return isMatrix(part)
    ? (axes(part)[0] ?? 1)
    : axes(part).reduce((all, length) => all * length, 1);
}

/** Whether it has `count` rows. A text file's are a rough count, with its heading. */
function has(part: Part, count: number | undefined): boolean {
  const slack = /\.(csv|tsv|txt)$/i.test(part.file.name) ? 1 + 0.05 * rows(part) : 0;
  return count !== undefined && Math.abs(rows(part) - count) <= slack;
}
