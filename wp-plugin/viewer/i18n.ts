/** Translations: WordPress's where there are any, else the catalogue inside index.html. */

const DOMAIN = "affinitas";
type Values = (string | number)[];

const inline = document.querySelector('script[data-file="translations"]')?.textContent;
const catalogue = JSON.parse(inline ?? "{}") as Partial<Record<string, string[]>>;
const wordpress = typeof wp === "undefined" ? undefined : wp.i18n;

const language = (() => {
  try {
    return Intl.getCanonicalLocales(document.documentElement.lang)[0];
  } catch {
    return undefined; // WordPress has locales, such as pt-PT-ao90, that are no language tags.
  }
})();

const whole = new Intl.NumberFormat(language);

export function decimal(value: number, digits = 2): string {
  return value.toLocaleString(language, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** The page's language as the worker names it. It also chooses a picture's, as in matrix.svg#de. */
export const spoken = language?.split("-")[0] ?? "en";

/** Of what the worker has published in each language, the page's. */
export function inLanguage<T>(versions: Partial<Record<string, T>>): T | undefined {
  return versions[spoken] ?? versions.en;
}

export function moment(time: string): string {
  return new Date(time).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${decimal(bytes / 1e6, 1)} MB`;
}

export const alphabetical = new Intl.Collator(language, { numeric: true }).compare;

function fill(format: string, values: Values): string {
  return format.replace(/%(?:(\d)\$)?s/g, (_, place?: string) => {
    const value = values[Number(place ?? 1) - 1];
    return typeof value === "number" ? whole.format(value) : value;
  });
}

export function __(text: string, ...values: Values): string {
  return fill(wordpress?.__(text, DOMAIN) ?? catalogue[text]?.[0] ?? text, values);
}

/** The count is the first value. */
export function _n(single: string, plural: string, count: number, ...values: Values): string {
  const own = (catalogue[single] ?? [single, plural])[count === 1 ? 0 : 1];
  return fill(wordpress?._n(single, plural, count, DOMAIN) ?? own, [count, ...values]);
}
