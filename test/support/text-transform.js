/** Gives jest what the bundler's text loader gives the build: a file's text as its default export. */
export default {
  process: (text) => ({ code: `module.exports = ${JSON.stringify(text)};` }),
};
