// JupyterLab asks a prebuilt extension for these two functions. With the first, it hands over the
// modules that it shares, so ours needs no bundler.
{
  const home = document.currentScript.src;
  let scope;
  (window._JUPYTERLAB ??= {})["tentacles-nb"] = {
    init(shared) {
      scope = shared;
    },
    async get() {
      const { plugin } = await import(new URL("plugin.js", home));
      const borrow = async (name) => (await Object.values(scope[name])[0].get())();
      return () => plugin(borrow);
    },
  };
}
