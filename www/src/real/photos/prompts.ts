// Makes prompts from the classes and templates that the user types.

export interface Typed {
  /** A class on each line. After a colon, a line may give the class's wordings, between semicolons. */
  classes: string;
  /** A template on each line. */
  templates: string;
}

export interface Prompts {
  classes: string[];
  /** Every prompt, class by class. */
  texts: string[];
  /** Each prompt's class. */
  owners: number[];
  /** The templates, if every class has one prompt for each. */
  templates: string[] | undefined;
  /** Why the photos cannot be sorted by these prompts. */
  problem: string | undefined;
}

const MAX_PROMPTS = 5000;

const listed = (text: string, separator: string): string[] =>
  text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

/** The rule of `zslab`: the wording takes the place of `{}` or `{c}`, or else follows the template. */
function fill(template: string, wording: string): string {
  const parts = template.split(/\{c?\}/);
  return parts.length > 1 ? parts.join(wording) : `${template} ${wording}`;
}

export function promptsOf(typed: Typed): Prompts {
  const given = [...new Set(listed(typed.templates, "\n"))];
  const templates = given.length > 0 ? given : ["{}"];
  const lines = listed(typed.classes, "\n").map((line) => {
    const [, name = line, rest = ""] = /^([^:]+?)\s*:(?:\s+(.*))?$/.exec(line) ?? [];
    const wordings = listed(rest, ";");
    return { name, wordings: wordings.length > 0 ? wordings : [name] };
  });
  const classes = lines.map(({ name }) => name);
  const count = lines.flatMap(({ wordings }) => wordings).length * templates.length;
  const problem = problemOf(classes, count);
  const byClass = (problem ? [] : lines).map(({ wordings }) =>
    wordings.flatMap((wording) => templates.map((template) => fill(template, wording))),
  );
  return {
    classes,
    texts: byClass.flat(),
    owners: byClass.flatMap((texts, owner) => texts.map(() => owner)),
    templates: lines.every(({ wordings }) => wordings.length === 1) ? templates : undefined,
    problem,
  };
}

function problemOf(classes: string[], prompts: number): string | undefined {
  if (classes.length < 2) return "Type at least two classes, each on a line of its own.";
  if (prompts > MAX_PROMPTS) {
    return `These classes and templates make ${prompts} prompts, and the limit is ${MAX_PROMPTS}.`;
  }
  const repeated = classes.find((name, at) => classes.indexOf(name) !== at);
  return repeated && `The class “${repeated}” is listed twice.`;
}
