const SIDE = 32;

/** The sheet of all pictures. Each is cut out on its own, so that an export can carry just that one. */
export class Sheet {
  #urls = new Map<number, string>();
  #canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });

  private constructor(private readonly image: ImageBitmap) {}

  static async decode(webp: Uint8Array<ArrayBuffer>): Promise<Sheet> {
    return new Sheet(await createImageBitmap(new Blob([webp], { type: "image/webp" })));
  }

  /** The picture at a position of the sheet, as a data URL. */
  url(tile: number): string {
    let url = this.#urls.get(tile);
    if (url === undefined) {
      const across = this.image.width / SIDE;
      const [x, y] = [SIDE * (tile % across), SIDE * Math.floor(tile / across)];
      const context = this.#canvas.getContext("2d", { willReadFrequently: true });
      context?.drawImage(this.image, x, y, SIDE, SIDE, 0, 0, SIDE, SIDE);
      this.#urls.set(tile, (url = this.#canvas.toDataURL()));
    }
    return url;
  }
}
