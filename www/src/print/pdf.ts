// Converts a sheet to a vector PDF. Its font is embedded, as publishers require.
import { jsPDF } from "jspdf";
import { svg2pdf } from "svg2pdf.js";
import { base64, characters } from "virtual:print-font";
import type { Sheet } from "./sheet.js";

export async function pdf({ svg, points }: Sheet, title: string, link: string): Promise<Blob> {
  const text = [...svg.querySelectorAll("text")].map((own) => own.textContent).join("");
  const missing = new Set([...text].filter((letter) => !characters.includes(letter)));
  if (missing.size > 0)
    throw new Error(
      `its font lacks ${[...missing].slice(0, 5).join(" ")}, but an SVG can hold any letter`,
    );

  const [width, height] = points;
  const orientation = width > height ? "landscape" : "portrait";
  const file = new jsPDF({ unit: "pt", format: points, orientation, putOnlyUsedFonts: true });
  file.addFileToVFS("Inter.ttf", base64).addFont("Inter.ttf", "Inter", "normal");
  file.setFont("Inter").setProperties({ title, subject: link, creator: "Zero-Shot Lab" });
  await svg2pdf(svg, file, { width, height });
  return file.output("blob");
}
