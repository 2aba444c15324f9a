import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { ROOT_KEYWORDS } from "../../lsp/vscode/src/recognition";
import { eventually } from "./support/eventually";
import { configurationIn } from "./support/manual";
import { Neovim } from "./support/neovim";
import { BYSTANDERS, OUTFITS, PLUGIN, spotOf, STORY } from "./support/plugin";
import { Sandbox } from "./support/sandbox";

describe("Neovim, set up as docs/neovim.md says", () => {
  const sandbox = new Sandbox();
  let nvim: Neovim;

  before(() => {
    sandbox.installServer();
    sandbox.write({
      ...PLUGIN,
      ...BYSTANDERS,
      "tea/data/empty.txt": "",
      "unmarked/data/outfits.txt": OUTFITS,
      "home/.config/nvim/init.lua": configurationIn("neovim.md", "lua"),
    });
    nvim = new Neovim(sandbox);
  });
  afterEach(() => nvim.reset());
  after(() => sandbox.close());

  async function expectValue(expression: string, expected: unknown): Promise<void> {
    await eventually(async () => {
      assert.deepEqual(await nvim.value(expression), expected);
    });
  }

  async function editServed(...place: Parameters<Neovim["edit"]>): Promise<void> {
    await nvim.edit(...place);
    await expectValue("#vim.lsp.get_clients({ bufnr = 0 })", 1);
  }

  it("leaves other text files alone", async () => {
    for (const name of Object.keys(BYSTANDERS)) {
      await nvim.edit(name);
      assert.equal(await nvim.value("vim.bo.filetype"), "text");
    }
    assert.equal(await nvim.value("#vim.lsp.get_clients()"), 0);
  });

  it("underlines a goto to no label", async () => {
    await editServed("tea/data/story.txt");
    const { line, column } = spotOf(STORY, "refill");
    await expectValue(
      `vim.tbl_map(function(it) return { it.code, it.lnum + 1, it.col + 1 } end,
         vim.diagnostic.get(0, { severity = "ERROR" }))`,
      [["unknown-label", line, column]],
    );
  });

  it("jumps to a label", async () => {
    await editServed("tea/data/story.txt", spotOf(STORY, "agreed"));
    await nvim.press("<C-]>");
    await expectValue("vim.fn.line('.')", spotOf(STORY, "label agreed").line);
  });

  it("completes a planet", async () => {
    await editServed("tea/data/story.txt", spotOf(STORY, "Dripping"));
    await nvim.press("CDrip<C-x><C-o>");
    await expectValue("vim.fn.pumvisible()", 1);
    await nvim.press("<C-n><C-y>");
    await expectValue("vim.fn.getline('.')", "\tdestination Dripping");
  });

  it("renames an outfit in every file", async () => {
    await editServed("tea/data/story.txt", spotOf(STORY, "Tea Urn"));
    await nvim.value("vim.lsp.buf.rename('Big Urn')");
    await expectValue("vim.fn.getline('.')", '\t\toutfit "Big Urn"');
    await nvim.edit("tea/data/outfits.txt");
    await expectValue(
      "vim.fn.getline(1, '$')",
      OUTFITS.replaceAll("Tea Urn", "Big Urn").trimEnd().split("\n"),
    );
  });

  it("lists the uses that a lens counts", async () => {
    await editServed("tea/data/outfits.txt");
    await eventually(async () => {
      await nvim.press("grx");
      const lines = await nvim.value<string[]>(
        "vim.tbl_map(function(it) return vim.trim(it.text) end, vim.fn.getqflist())",
      );
      assert.deepEqual(lines.sort(), ['"Tea Urn"', 'outfit "Tea Urn"']);
    });
  });

  it("is offered the root keywords by which the VS Code extension knows data", async () => {
    await editServed("tea/data/empty.txt");
    const insertions = await nvim.value<string[]>(`(function()
      local place = vim.lsp.util.make_position_params(0, "utf-16")
      local client = vim.lsp.get_clients({ bufnr = 0 })[1]
      local list = client:request_sync("textDocument/completion", place, 30000).result
      local keys = vim.tbl_filter(function(it) return it.kind ~= vim.lsp.protocol.CompletionItemKind.Snippet end, list.items or list)
      return vim.tbl_map(function(it) return it.textEdit.newText end, keys)
    end)()`);
    const firstToken = (text: string): string | undefined =>
      /^"([^"]+)"|\S+/.exec(text)?.findLast(Boolean);
    assert.deepEqual(new Set(insertions.map(firstToken)), ROOT_KEYWORDS);
  });

  it("knows a plugin with no plugin.txt by its text", async () => {
    await editServed("unmarked/data/outfits.txt");
    assert.equal(
      await nvim.value("vim.lsp.get_clients({ bufnr = 0 })[1].root_dir"),
      sandbox.path("unmarked"),
    );
  });
});
