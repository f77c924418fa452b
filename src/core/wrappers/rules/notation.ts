// Rules as text, and back: `SkipInto(<div.offer>) SkipTo("Price:") -> SkipUntil(<br>)`.
import { InputError } from '../../errors.ts';
import { shorten } from '../../page/text.ts';
import { splitWords } from '../../page/words.ts';
import { checkSelector } from './css.ts';
import {
  WILDCARDS,
  type AttributeTest,
  type Disjunct,
  type Landmark,
  type Locator,
  type Pattern,
  type Rule,
  type Step,
} from './rule.ts';

/** Far beyond any learned rule, and short enough that applying one stays quick. */
const MAX_RULE_LENGTH = 20_000;

const END_OF_ELEMENT = 'SkipUntil(</>)';
const PLAIN_NAME = /^[\w-]+$/;
const NAME = /[\w-]+|"(?:[^"\\]|\\.)*"/y;

export function printRule(rule: Rule): string {
  return rule.map((disjunct) => disjunct.map(printLocator).join(' each ')).join(' or ');
}

function printLocator(locator: Locator): string {
  if ('jsonLd' in locator) return `JsonLd(${JSON.stringify(locator.jsonLd)})`;
  if ('css' in locator) return `Css(${JSON.stringify(locator.css)})`;
  const [start, end] = [locator.start, locator.end].map((steps) => steps.map(printStep).join(' '));
  return start && !end ? start : `${start} -> ${end || END_OF_ELEMENT}`.trim();
}

function printStep({ direction, landing, landmark, nth }: Step): string {
  return `${direction}${landing}(${printLandmark(landmark)}${nth ? `, ${nth}` : ''})`;
}

export function printLandmark(landmark: Landmark): string {
  return landmark.map(printPattern).join(' ');
}

function printPattern(pattern: Pattern): string {
  if (pattern.type === 'text') return JSON.stringify(pattern.text);
  if (pattern.type === 'wildcard') return `_${pattern.name}_`;
  return pattern.type === 'close'
    ? `</${printName(pattern.tag)}>`
    : `<${printName(pattern.tag)}${pattern.tests.map(printTest).join('')}>`;
}

function printTest({ name, operator, value }: AttributeTest): string {
  if (name === 'class' && operator === '~=') return `.${printName(value)}`;
  if (name === 'id' && operator === '=') return `#${printName(value)}`;
  return `[${printName(name)}${operator && operator + JSON.stringify(value)}]`;
}

function printName(name: string): string {
  return PLAIN_NAME.test(name) ? name : JSON.stringify(name);
}

/** Text that does not begin as a rule does is taken for a CSS selector. */
export function parseRule(written: string): Rule {
  if (written.length > MAX_RULE_LENGTH)
    throw new InputError(`A rule may have at most ${MAX_RULE_LENGTH} characters.`);
  if (written.trim() === '') throw new InputError('The rule is empty.');
  if (!/^\s*(?:(?:skip|back|css|jsonld)\w*\s*\(|->)/i.test(written))
    return [[{ css: checkSelector(written.trim()) }]];
  return new Parser(written).rule();
}

/** A landmark on its own, which may be empty. */
export function parseLandmark(written: string): Landmark {
  return written.trim() === '' ? [] : new Parser(written).loneLandmark();
}

class Parser {
  private position = 0;

  constructor(private readonly text: string) {}

  rule(): Rule {
    const rule = [this.disjunct()];
    while (this.take(/or\b/y)) rule.push(this.disjunct());
    if (!this.take(/$/y)) this.fail('a step such as SkipTo(…), "->", "each" or "or"');
    return rule;
  }

  loneLandmark(): Landmark {
    const landmark = this.landmark();
    this.expect(/$/y, 'the end');
    return landmark;
  }

  private disjunct(): Disjunct {
    const locators = [this.locator()];
    if (this.take(/each\b/y)) locators.push(this.locator());
    return locators;
  }

  private locator(): Locator {
    if (this.take(/Css\s*\(/y)) {
      const css = checkSelector(this.string() ?? this.fail('a selector in double quotes'));
      this.expect(/\)/y, '")"');
      return { css };
    }
    if (this.take(/JsonLd\s*\(/y)) {
      const jsonLd = this.string() ?? this.fail('a path in double quotes');
      this.expect(/\)/y, '")"');
      return { jsonLd };
    }
    const start = this.steps();
    if (!this.take(/->/y))
      return start.length > 0 ? { start, end: [] } : this.fail('a step such as SkipTo(…)');
    if (this.take(/SkipUntil\s*\(\s*<\/>\s*\)/y)) return { start, end: [] };
    const end = this.steps();
    return end.length > 0 ? { start, end } : this.fail(`an end, such as ${END_OF_ELEMENT}`);
  }

  private steps(): Step[] {
    const steps: Step[] = [];
    for (let verb; (verb = this.take(/(Skip|Back)(To|Into|Until)\s*\(/y));) {
      const landmark = this.landmark();
      const nth = this.take(/,/y) ? Number(this.expect(/[1-9]\d{0,5}/y, 'a count from 1 up')[0]) : undefined;
      this.expect(/\)/y, 'a tag, a quoted text, a wildcard or ")"');
      steps.push({
        direction: verb[1] as Step['direction'],
        landing: verb[2] as Step['landing'],
        landmark,
        nth,
      });
    }
    return steps;
  }

  private landmark(): Landmark {
    const patterns: Pattern[] = [];
    for (let pattern; (pattern = this.pattern());) patterns.push(pattern);
    return patterns.length > 0
      ? patterns
      : this.fail('a tag such as <b>, a text in double quotes, or a wildcard');
  }

  private pattern(): Pattern | undefined {
    const text = this.string();
    if (text !== undefined)
      return splitWords(text).length > 0 ? { type: 'text', text } : this.fail('a text that is not blank');
    const written = this.take(/_(\w+?)_/y)?.[1];
    if (written)
      return {
        type: 'wildcard',
        name: WILDCARDS.find((name) => name === written) ?? this.fail(`one of _${WILDCARDS.join('_, _')}_`),
      };
    const bracket = this.take(/<\/?/y)?.[0];
    if (!bracket) return undefined;
    const tag = this.name('a tag name').toLowerCase();
    const pattern: Pattern =
      bracket === '<' ? { type: 'open', tag, tests: this.tests() } : { type: 'close', tag };
    this.expect(/>/y, '">"');
    return pattern;
  }

  private tests(): AttributeTest[] {
    const tests: AttributeTest[] = [];
    for (let sign; (sign = this.take(/[.#[]/y)?.[0]);) {
      if (sign === '.') tests.push({ name: 'class', operator: '~=', value: this.name('a class') });
      else if (sign === '#') tests.push({ name: 'id', operator: '=', value: this.name('an id') });
      else {
        const name = this.name('an attribute');
        const operator = (this.take(/[~*]?=/y)?.[0] ?? '') as AttributeTest['operator'];
        tests.push({ name, operator, value: operator && this.name('a value') });
        this.expect(/]/y, '"]"');
      }
    }
    return tests;
  }

  private name(what: string): string {
    return this.string() ?? this.expect(NAME, what)[0];
  }

  private string(): string | undefined {
    const quoted = this.take(/"(?:[^"\\]|\\.)*"/y)?.[0];
    try {
      return quoted && (JSON.parse(quoted) as string);
    } catch {
      return this.fail('a text written as in JSON');
    }
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(this.text[this.position] ?? '')) this.position++;
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.text);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  private expect(pattern: RegExp, what: string): RegExpExecArray {
    return this.take(pattern) ?? this.fail(what);
  }

  private fail(expected: string): never {
    const rest = this.text.slice(this.position);
    throw new InputError(
      `Expected ${expected} at character ${this.position + 1}, ${rest ? `before ${shorten(rest, 24)}` : 'where the rule ends'}.`,
    );
  }
}
