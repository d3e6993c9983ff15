// Podium serves uPlot from its WebJar. The npm package of the same version gives the types.
declare module "*/uplot.js" {
  import uPlot from "uplot";
  export default uPlot;
}
