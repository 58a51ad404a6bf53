declare module "*.tex" {
  const mathml: Record<string, string>;
  export default mathml;
}
