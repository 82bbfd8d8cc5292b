//! A module's interface: what a pipeline must provide for it, and where.
//!
//! It comes from the compiler's own knowledge, so it has names, and resources that are never used,
//! even if the module is optimized. With the feature `serde`, all of it is `Serialize`.
//!
//! ```
//! use glslc_rs::Compiler;
//! use glslc_rs::reflect::DescriptorKind;
//!
//! let shader = "#version 450
//!     layout(set = 1, binding = 2) buffer Data { uint count; vec4 values[]; } data;
//!     void main() { data.count = 0; }";
//! let module = Compiler::new().reflect(true).compile_str("a.comp", shader)?;
//! let data = &module.reflection().unwrap().bindings[0];
//! assert_eq!((data.set, data.binding, data.kind), (1, 2, DescriptorKind::StorageBuffer));
//! assert_eq!(data.block.as_ref().unwrap().members[1].offset, 16);
//! # Ok::<(), glslc_rs::Error>(())
//! ```

pub(crate) mod build;
#[cfg(feature = "link")]
pub(crate) mod merge;

use std::sync::Arc;

use crate::Stage;

macro_rules! records {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        $item
    )*};
}

// After the macro, which it uses.
mod types;

pub use self::types::{Encoding, Format, ImageDimension, ImageType, MatrixType, ScalarKind, ScalarType, Type};

records! {
    /// The whole interface.
    pub struct Reflection {
        /// The stage of the entry point.
        pub stage: Stage,
        /// The name of the entry point.
        pub entry_point: String,
        /// The descriptors, ordered by set and binding.
        pub bindings: Vec<Binding>,
        /// The blocks of push constants. Only with `GL_NV_push_constant_bank` is there more than one.
        pub push_constants: Vec<PushConstants>,
        /// The inputs that have locations, in their order. Those of a block are listed one by one if
        /// the block itself has none.
        pub inputs: Vec<Variable>,
        /// The outputs, likewise.
        pub outputs: Vec<Variable>,
        /// OpenGL's uniforms outside blocks, samplers too, in the order of their locations. Under the relaxed rules
        /// they are the members of a block among the bindings instead.
        pub uniforms: Vec<Variable>,
        /// The constants that can be specialized, ordered by id.
        pub specialization_constants: Vec<SpecializationConstant>,
        /// For compute, task and mesh shaders, the size in x, y and z.
        pub workgroup_size: Option<[WorkgroupDimension; 3]>,
        /// The blocks that buffer references and pointers lead to.
        pub references: Vec<Arc<Struct>>,
        /// The other blocks that a host fills: shader records, and those in descriptor heaps.
        pub unbound_blocks: Vec<Arc<Struct>>,
    }

    /// The interface of a [`Program`](crate::Program).
    pub struct ProgramReflection {
        /// The descriptors of all stages, ordered by set and binding.
        pub bindings: Vec<SharedBinding>,
        /// The push constants that the stages use. No stage is in two ranges.
        pub push_constant_ranges: Vec<PushConstantRange>,
        /// The interface of each stage, in the order of the pipeline.
        pub stages: Vec<Reflection>,
    }

    /// What a `VkDescriptorSetLayoutBinding` needs.
    pub struct SharedBinding {
        /// The descriptor as the first stage that uses it declares it, with the largest count and all uses of any stage.
        pub binding: Binding,
        /// The stages that use it. With none, a layout can leave it out.
        pub stages: Vec<Stage>,
    }

    /// What a `VkPushConstantRange` needs.
    pub struct PushConstantRange {
        /// The stages that use these bytes.
        pub stages: Vec<Stage>,
        /// The first byte, which is a multiple of 4.
        pub offset: u32,
        /// The number of bytes, likewise.
        pub size: u32,
    }

    /// One binding of a descriptor set.
    pub struct Binding {
        /// The variable's name, or the block's if it has no instance name.
        pub name: String,
        /// The descriptor set.
        pub set: u32,
        /// The number within the set.
        pub binding: u32,
        /// What must be bound.
        pub kind: DescriptorKind,
        /// How many descriptors there are, before specialization. None for an unsized array.
        pub count: Option<u32>,
        /// The type of one descriptor as GLSL spells it, such as `sampler2D` or a block's name.
        pub type_name: String,
        /// The layout of a buffer.
        pub block: Option<Arc<Struct>>,
        /// The `input_attachment_index` of an input attachment.
        pub input_attachment_index: Option<u32>,
        /// Whether the shader is allowed to write through it.
        pub is_writable: bool,
        /// Whether the code of the module names it, which Vulkan calls static use.
        pub is_used: bool,
        /// The type of one descriptor.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// What the code does with its contents.
        pub access: Access,
    }

    /// What code that can run may do with a resource. Asking for its size is none of these.
    #[derive(Copy, Eq)]
    pub struct Access {
        /// Whether it loads or samples.
        pub reads: bool,
        /// Whether it stores.
        pub writes: bool,
        /// Whether some of that is atomic.
        pub is_atomic: bool,
    }

    /// A block of push constants.
    pub struct PushConstants {
        /// The variable's name, or the block's if it has no instance name.
        pub name: String,
        /// Its layout. The least offset of a member is where its range starts.
        pub block: Arc<Struct>,
        /// Whether the code of the module names it, which Vulkan calls static use.
        pub is_used: bool,
    }

    /// Vulkan's `VkDescriptorType`.
    #[derive(Copy, Eq, Hash)]
    pub enum DescriptorKind {
        /// `sampler`
        Sampler,
        /// `sampler2D` and its kin.
        CombinedImageSampler,
        /// `texture2D` and its kin.
        SampledImage,
        /// `image2D` and its kin.
        StorageImage,
        /// `textureBuffer` and `samplerBuffer`
        UniformTexelBuffer,
        /// `imageBuffer`
        StorageTexelBuffer,
        /// A `uniform` block.
        UniformBuffer,
        /// A `buffer` block.
        StorageBuffer,
        /// `subpassInput`
        InputAttachment,
        /// `accelerationStructureEXT`
        AccelerationStructure,
        /// `tensorARM`
        Tensor,
        /// OpenGL's `atomic_uint`.
        AtomicCounter,
        /// Something else, such as a `spirv_type`. A later release may give it a kind of its own.
        Other,
    }

    /// A block, or a struct inside one, as it lies in memory. Sizes and offsets are in bytes.
    pub struct Struct {
        /// The name of the type.
        pub name: String,
        /// Where its last member ends. An unsized array counts as empty.
        pub size: u64,
        /// The members, in the order of their declaration.
        pub members: Vec<Member>,
        /// What the layout aligns it to. For the block of a buffer reference, its `buffer_reference_align`.
        pub alignment: u64,
    }

    /// A member of a [`Struct`].
    pub struct Member {
        /// Its name.
        pub name: String,
        /// Its type as GLSL spells it, without array dimensions.
        pub type_name: String,
        /// From the start of the struct that holds it.
        pub offset: u64,
        /// Its size, which is 0 for an unsized array.
        pub size: u64,
        /// Its dimensions, outermost first, if it is an array.
        pub array: Vec<ArrayDimension>,
        /// The layout of a matrix, or of an array's matrices.
        pub matrix: Option<MatrixLayout>,
        /// The layout of a struct, or of an array's structs.
        pub structure: Option<Arc<Struct>>,
        /// Its type without array dimensions.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
    }

    /// One dimension of an array in memory.
    #[derive(Copy, Eq)]
    pub struct ArrayDimension {
        /// The length before specialization. None for an unsized array.
        pub length: Option<u32>,
        /// From one element to the next.
        pub stride: u64,
    }

    /// How a matrix lies in memory.
    #[derive(Copy, Eq)]
    pub struct MatrixLayout {
        /// From one column to the next, or from one row to the next.
        pub stride: u64,
        /// Whether it is stored by rows.
        pub is_row_major: bool,
    }

    /// An input or output of the stage, or a uniform of OpenGL.
    pub struct Variable {
        /// Its name.
        pub name: String,
        /// Its type as GLSL spells it, without array dimensions.
        pub type_name: String,
        /// The lengths of those, outermost first and before specialization.
        pub array: Vec<u32>,
        /// Its first location.
        pub location: u32,
        /// Its first component in that location.
        pub component: u32,
        /// For a fragment output, which source of a dual-source blend it is.
        pub index: u32,
        /// Its type without array dimensions.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The vertex format that holds it, or one column of it, with no conversion.
        pub format: Option<Format>,
    }

    /// A constant with a `constant_id`.
    pub struct SpecializationConstant {
        /// Its name, which is empty for a dimension of the workgroup.
        pub name: String,
        /// Its `constant_id`.
        pub id: u32,
        /// Its type as GLSL spells it.
        pub type_name: String,
        /// The bytes that its value takes in `VkSpecializationInfo`.
        pub size: u32,
        /// Its value unless it is specialized.
        pub default: Scalar,
        /// The same as it lies in memory.
        pub default_bits: u64,
        /// Its type.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
    }

    /// The value of a constant.
    #[derive(Copy)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    pub enum Scalar {
        /// A `bool`.
        Bool(bool),
        /// A signed integer of any width.
        Int(i64),
        /// An unsigned integer of any width.
        Uint(u64),
        /// A float of any width.
        Float(f64),
    }

    /// The size of a workgroup in one direction.
    #[derive(Copy, Eq)]
    pub struct WorkgroupDimension {
        /// The size unless it is specialized.
        pub size: u32,
        /// The `constant_id` that specializes it.
        pub constant_id: Option<u32>,
    }
}
