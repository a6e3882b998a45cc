//! Dispatches whose arguments go in one buffer, at binding 0, in the order of a shader's `Arguments`.

use alloc::{format, vec::Vec};

use crate::compute::{
    dense::View,
    gpu::{Buffer, Gpu, Kernel, Pipeline, Step},
};

/// Invocations in every workgroup.
pub const THREADS: usize = 256;

/// A source, and an entry point of it.
#[derive(Clone, Copy)]
pub struct Shader(pub &'static str, pub &'static str);

pub struct Launch {
    shader: Shader,
    arguments: Vec<u32>,
    /// From binding 1 on.
    buffers: Vec<Buffer>,
}

impl Launch {
    pub fn new(shader: Shader) -> Self {
        Self { shader, arguments: Vec::new(), buffers: Vec::new() }
    }

    /// A `View` of `common.wgsl`, for one of `groups` equal runs of rows.
    pub fn view(self, view: View, groups: usize) -> Self {
        let first = view.group(0, groups);
        let [rows, columns] = first.shape();
        let steps = if view.is_transposed { [1, view.stride] } else { [view.stride, 1] };
        self.numbers([view.offset, rows, columns, steps[0], steps[1], first.rows * view.stride])
    }

    pub fn numbers(self, numbers: impl IntoIterator<Item = usize>) -> Self {
        self.words(numbers.into_iter().map(|number| number as u32))
    }

    pub fn reals<const N: usize>(self, reals: [f32; N]) -> Self {
        self.words(reals.map(f32::to_bits))
    }

    /// Four to a word, from its low end.
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let word = |four: &[u8]| four.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        self.words(bytes.chunks(4).map(word))
    }

    pub fn words(mut self, words: impl IntoIterator<Item = u32>) -> Self {
        self.arguments.extend(words);
        self
    }

    pub fn buffers(mut self, buffers: impl IntoIterator<Item = Buffer>) -> Self {
        self.buffers.extend(buffers);
        self
    }
}

enum Queued {
    Clear(Buffer),
    Run(Kernel, usize),
}

pub struct Launcher {
    pub gpu: Gpu,
    pipelines: Vec<(&'static str, Pipeline)>,
    /// For each step of a submission, a buffer for its arguments and the words that it holds.
    arguments: Vec<(Buffer, usize)>,
    queued: Vec<Queued>,
}

impl Launcher {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, pipelines: Vec::new(), arguments: Vec::new(), queued: Vec::new() }
    }

    pub fn clear(&mut self, buffer: Buffer) {
        self.queued.push(Queued::Clear(buffer));
    }

    pub fn queue(&mut self, Launch { shader, arguments, buffers }: Launch, workgroups: usize) {
        let pipeline = self.compile(shader);
        let room = room_in(&mut self.arguments, self.queued.len(), arguments.len(), &self.gpu);
        self.gpu.write(room, &arguments);
        let bindings = Vec::from_iter((0..).zip([room].into_iter().chain(&buffers)));
        let kernel = self.gpu.bind(&self.pipelines[pipeline].1, &bindings);
        self.queued.push(Queued::Run(kernel, workgroups));
    }

    pub fn submit(&mut self) {
        self.gpu.submit(self.queued.iter().map(|queued| match queued {
            Queued::Clear(buffer) => Step::Clear(buffer),
            Queued::Run(kernel, workgroups) => Step::RunGroups(kernel, *workgroups),
        }));
        self.queued.clear();
    }

    fn compile(&mut self, Shader(source, entry_point): Shader) -> usize {
        self.pipelines.iter().position(|&(known, _)| known == entry_point).unwrap_or_else(|| {
            let common = include_str!("common.wgsl");
            let source = format!("const THREADS = {THREADS}u;\n{common}\n{source}");
            self.pipelines.push((entry_point, self.gpu.pipeline(&source, entry_point)));
            self.pipelines.len() - 1
        })
    }
}

/// The numbered buffer of a pool, replaced if it holds fewer than `words`.
pub fn room_in<'a>(
    pool: &'a mut Vec<(Buffer, usize)>,
    number: usize,
    words: usize,
    gpu: &Gpu,
) -> &'a Buffer {
    /// No binding may be empty, or shorter than its shader's `Arguments`.
    const FEWEST_WORDS: usize = 64;
    let buffer = |words| (gpu.zeros::<u32>(words), words);
    pool.resize_with(pool.len().max(number + 1), || buffer(FEWEST_WORDS));
    if pool[number].1 < words {
        pool[number] = buffer(words);
    }
    &pool[number].0
}
