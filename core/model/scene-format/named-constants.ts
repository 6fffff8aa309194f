// The constants that a file may give by name. A lookup in three.js itself would keep a page's bundler from tree-shaking it.
// prettier-ignore
export {
  AddEquation, AddOperation, AdditiveBlending, AlwaysDepth, BackSide, ClampToEdgeWrapping, ConstantAlphaFactor,
  ConstantColorFactor, CubeReflectionMapping, CubeRefractionMapping, CustomBlending, DoubleSide, DstAlphaFactor,
  DstColorFactor, EqualDepth, EquirectangularReflectionMapping, EquirectangularRefractionMapping, FrontSide,
  GreaterDepth, GreaterEqualDepth, LessDepth, LessEqualDepth, LinearFilter, LinearMipmapLinearFilter,
  LinearMipmapNearestFilter, MaterialBlending, MaxEquation, MinEquation, MirroredRepeatWrapping, MixOperation,
  MultiplyBlending, MultiplyOperation, NearestFilter, NearestMipmapLinearFilter, NearestMipmapNearestFilter, NeverDepth,
  NoBlending, NormalBlending, NotEqualDepth, OneFactor, OneMinusConstantAlphaFactor, OneMinusConstantColorFactor,
  OneMinusDstAlphaFactor, OneMinusDstColorFactor, OneMinusSrcAlphaFactor, OneMinusSrcColorFactor, RepeatWrapping,
  ReverseSubtractEquation, SrcAlphaFactor, SrcAlphaSaturateFactor, SrcColorFactor, SubtractEquation,
  SubtractiveBlending, UVMapping, ZeroFactor,
} from 'three/src/constants.js';
