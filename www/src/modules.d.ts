declare module "*.tex" {
  const mathml: Record<string, string>;
  export default mathml;
}

declare module "virtual:print-font" {
  /** A TrueType font for PDF files. */
  export const base64: string;
  /** Every character that the font holds. */
  export const characters: string;
}
