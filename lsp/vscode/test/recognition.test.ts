import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { holdsPlugins, isGameFile, startsLikeData } from "../src/recognition";
import { scratch } from "./scratch";

const MISSION = 'mission "Tea Run"\n\tjob\n';

test("data is known by how it starts", () => {
  const texts = [
    MISSION,
    "\uFEFF# Tea\r\n\r\nsystem Kettle # a hot one\r\n\tpos 0 0\r\n",
    'color "tea" .5 .3 .1',
    'disable mission "Tea Run"',
    "overwrite\nplanet Kettle\n\tlandscape x",
    '"landing message" "Too hot."\n\tstar/amber',
    `${MISSION}${"\t`Steam.`\n".repeat(5000)}`,
  ];
  assert.deepEqual(
    texts.filter((text) => !startsLikeData(text)),
    [],
  );
});

test("other text is not taken for data, even if it starts with a keyword", () => {
  const texts = [
    "",
    "# only a comment",
    "id,name\n1,tea",
    "system requirements are low\n  really",
    "test 1\ntest 2",
    "start\n  boil water\nfinish\n  pour",
    'missionary "x"\n\ty',
  ];
  assert.deepEqual(texts.filter(startsLikeData), []);
});

for (const marker of ["plugin.txt", "skywright.toml", "about.txt", "keys.txt"]) {
  test(`${marker} claims the text files under data/, and no others`, async (context) => {
    const root = scratch(context, { [marker]: "", "data/deep/new.txt": "" });
    const claims = (file: string): Promise<boolean> => isGameFile(path.join(root, file), "");
    assert.equal(await claims("data/deep/new.txt"), true);
    assert.equal(await claims("data/data/new.txt"), true);
    assert.equal(await claims("plugin.txt"), true);
    assert.equal(await claims("notes.txt"), false);
    assert.equal(await claims("data/new.TXT"), false);
    assert.equal(await claims("data/readme.md"), false);
  });
}

test("with no marker, the file's own text or a sibling's decides", async (context) => {
  const root = scratch(context, { "tea/data/jobs/run.txt": MISSION, "survey/data/a.txt": "1,2" });
  assert.equal(await isGameFile(path.join(root, "tea/data/new.txt"), ""), true);
  assert.equal(await isGameFile(path.join(root, "survey/data/a.txt"), "1,2"), false);
  assert.equal(await isGameFile(path.join(root, "survey/data/b.txt"), MISSION), true);
  assert.equal(await isGameFile(path.join(root, "survey/mission.txt"), MISSION), false);
});

test("a plugin.txt with no data/ beside it is some other program's", async (context) => {
  const root = scratch(context, { "doc/plugin.txt": "*plugin.txt* Help" });
  assert.equal(await isGameFile(path.join(root, "doc/plugin.txt"), ""), false);
});

test("a workspace needs the server if it is a plugin or has one directly in it", async (context) => {
  const root = scratch(context, {
    "plugins/tea/data/run.txt": MISSION,
    "survey/data/a.txt": "1,2",
  });
  assert.equal(await holdsPlugins(path.join(root, "plugins/tea")), true);
  assert.equal(await holdsPlugins(path.join(root, "plugins")), true);
  assert.equal(await holdsPlugins(path.join(root, "survey")), false);
  assert.equal(await holdsPlugins(path.join(root, "missing")), false);
  assert.equal(await holdsPlugins(root), false);
});
