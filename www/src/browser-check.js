// Tells the reader at once if the browser lacks something that the lab needs. The build puts this
// file inside the page, and it keeps to old syntax, so that it runs where the lab's code cannot.
(function () {
  // The smallest WebAssembly module that uses SIMD.
  var SIMD =
    "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x0a\x01\x08\0\x41\0\xfd\x0f\xfd\x62\x0b";
  var NEEDS = {
    "WebAssembly with SIMD": function () {
      var bytes = Uint8Array.from(SIMD, function (letter) {
        return letter.charCodeAt(0);
      });
      return WebAssembly.validate(bytes);
    },
    "web workers": function () {
      return window.Worker;
    },
    "recent JavaScript": function () {
      return window.DecompressionStream && window.OffscreenCanvas && [].toSorted;
    },
    "recent CSS": function () {
      return CSS.supports("selector(:has(a))") && CSS.supports("grid-template-rows", "subgrid");
    },
  };
  var missing = Object.keys(NEEDS).filter(function (name) {
    try {
      return !NEEDS[name]();
    } catch (error) {
      return Boolean(error);
    }
  });
  if (missing.length === 0) return;
  var status = document.getElementById("status");
  status.setAttribute("role", "alert");
  status.textContent =
    "This browser cannot run the lab, because it lacks " +
    missing.join(" and ") +
    ". Use Chrome or Edge 117, Firefox 126, Safari 16.4 or later, with WebAssembly allowed " +
    "(Safari’s Lockdown Mode turns it off).";
})();
