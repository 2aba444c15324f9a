import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { locateServer, resolvePath, type ServerSearch, versionOf } from "../src/locate";
import { wayBack } from "../src/wayBack";
import { scratch } from "./scratch";

function searchIn(root: string, changes: Partial<ServerSearch> = {}): ServerSearch {
  return {
    setting: "",
    extension: path.join(root, "extension"),
    searchPath: path.join(root, "bin"),
    home: path.join(root, "home"),
    workspace: path.join(root, "project"),
    ...changes,
  };
}

test("the server is the bundled one, then the one on PATH, then Cargo's", async (context) => {
  const order = ["extension/server/skywright", "bin/skywright", "home/.cargo/bin/skywright"];
  const root = scratch(context, Object.fromEntries(order.map((file) => [file, ""])));
  for (const file of order) {
    assert.equal(await locateServer(searchIn(root)), path.join(root, file));
    rmSync(path.join(root, file));
  }
  await assert.rejects(locateServer(searchIn(root)), /Install it.*skywright\.server\.path/);
});

test("the setting goes first, and a wrong one is not passed over", async (context) => {
  const root = scratch(context, {
    "extension/server/skywright": "",
    "bin/nightly": "",
    "project/out/own": "",
  });
  const locate = (setting: string): Promise<string> => locateServer(searchIn(root, { setting }));
  assert.equal(await locate("nightly"), path.join(root, "bin/nightly"));
  assert.equal(await locate("out/own"), path.join(root, "project/out/own"));
  await assert.rejects(locate("out/gone"), /"out\/gone", which is not a program/);
  await assert.rejects(locate(root), /is not a program/);
});

test("nothing relative is run without a trusted workspace", async (context) => {
  const root = scratch(context, { "project/skywright": "" });
  const untrusted = searchIn(root, { workspace: undefined });
  await assert.rejects(locateServer({ ...untrusted, setting: "./skywright" }), /trust/);
  const searchPath = path.relative(process.cwd(), path.join(root, "project"));
  await assert.rejects(locateServer({ ...untrusted, searchPath }), /Install it/);
});

test("a program that is not Skywright, or does not run, is named as such", async (context) => {
  const root = scratch(context, {
    right: "#!/bin/sh\necho skywright 1.2.3",
    other: "#!/bin/sh\necho kettle 1.0",
    broken: "#!/bin/sh\necho no such library >&2; exit 127",
  });
  assert.equal(await versionOf(path.join(root, "right")), "skywright 1.2.3");
  await assert.rejects(versionOf(path.join(root, "other")), /is some other program/);
  await assert.rejects(versionOf(path.join(root, "broken")), /does not run.*no such library/s);
});

test("a path may start at home or in the workspace", () => {
  const surroundings = { home: "/home/$&", workspace: "/project" };
  assert.equal(resolvePath("~/game", surroundings), "/home/$&/game");
  assert.equal(resolvePath("${workspaceFolder}/../game", surroundings), "/game");
  assert.equal(resolvePath("~game", surroundings), "/project/~game");
});

test("the way back is this flavour's own launcher", async (context) => {
  const root = scratch(context, {
    "Jo's apps/resources/app/product.json": '{"applicationName": "codium"}',
    "Jo's apps/resources/app/bin/remote-cli/codium": "",
    "Jo's apps/bin/codium": "",
  });
  const appRoot = path.join(root, "Jo's apps/resources/app");
  const execPath = path.join(root, "Jo's apps/codium");
  const command = (launcher: string): string =>
    `'${root}/Jo'\\''s apps/${launcher}' --goto {file}:{line}:{column}`;
  assert.equal(await wayBack({ appRoot, execPath, isRemote: false }), command("bin/codium"));
  assert.equal(
    await wayBack({ appRoot, execPath, isRemote: true }),
    command("resources/app/bin/remote-cli/codium"),
  );
  assert.equal(await wayBack({ appRoot: root, execPath: root, isRemote: true }), undefined);
});
