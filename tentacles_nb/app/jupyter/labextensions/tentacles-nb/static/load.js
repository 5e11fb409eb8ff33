// JupyterLab asks a prebuilt extension for these two functions. Ours borrows none of its modules,
// so it needs no bundler.
{
  const plugin = new URL("plugin.js", document.currentScript.src);
  (window._JUPYTERLAB ??= {})["tentacles-nb"] = {
    init() {},
    async get() {
      const module = await import(plugin);
      return () => module.default;
    },
  };
}
