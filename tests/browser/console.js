// An admin at the console.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button } from "./browser.js";

const moduleFile = (name) => join(process.env.PARLOR_MODULES, `${name}.wasm`);

export class Console {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole("dialog");
  }

  async signIn(token) {
    await this.page.getByLabel("Admin token").fill(token);
    await this.press("Sign in");
  }

  async go(title) {
    const link = (name) => this.page.getByRole("link", { name });
    await link("Overview").waitFor();
    if (!(await link(title).isVisible())) await link("More").click();
    await link(title).click();
    await this.page.getByRole("heading", { name: title, level: 1 }).waitFor();
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  /** The row of a list that has this text. */
  row(hasText) {
    return this.page.getByRole("listitem").filter({ hasText });
  }

  async press(...names) {
    for (const name of names) await button(this.page, name).click();
  }

  /** Fills the dialog's fields, which go by their labels, and presses its button. */
  async answer(name, fields = {}) {
    for (const [label, text] of Object.entries(fields)) await this.dialog.getByLabel(label).fill(text);
    await button(this.dialog, name).click();
  }

  /** Chooses the file of a test module. */
  async choose(name) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Choose a file")]);
    await chooser.setFiles(moduleFile(name));
  }

  /** Drops the file of a test module on the page, or else these bytes. */
  async drop(name, bytes = readFileSync(moduleFile(name))) {
    const make = ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(make, [`${name}.wasm`, bytes.toString("base64")]);
    await this.page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  }
}
