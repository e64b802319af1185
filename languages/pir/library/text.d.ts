declare module "*.pir" {
  const text: string;
  export default text;
}
