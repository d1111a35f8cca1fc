export const Brand = () => (
  <a class="brand" href="#/">
    Lyceum
  </a>
);
