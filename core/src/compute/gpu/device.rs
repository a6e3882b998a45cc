use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::marker::PhantomData;
use std::{sync::OnceLock, thread, time::Duration};

use bytemuck::Pod;
use futures_channel::oneshot;
use wgpu::{BufferUsages, DeviceType};

use super::{Adapters, Step};
use crate::compute::{GpuError, Processor};

const WORKGROUP: usize = 64;
const WORKGROUPS_IN_A_DIMENSION: usize = 65_535;
/// Kernels index with 32 bits, and some drivers stumble well before that.
const LARGEST_BINDING: u64 = 1 << 30;
const POLLING_PERIOD: Duration = Duration::from_millis(1);

#[derive(Clone)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    name: String,
    binding_limit: usize,
    /// The first error, after which no result is trusted.
    fault: Arc<OnceLock<String>>,
}

/// A handle: its clones are the same memory.
#[derive(Clone)]
pub struct Buffer(wgpu::Buffer);

/// A compiled entry point.
pub struct Pipeline(wgpu::ComputePipeline);

/// An entry point with its buffers bound.
pub struct Kernel {
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
}

/// A buffer's contents on their way to the CPU.
pub struct Readback<T> {
    gpu: Gpu,
    copy: wgpu::Buffer,
    mapped: oneshot::Receiver<Mapped>,
    element: PhantomData<T>,
}

type Mapped = Result<(), wgpu::BufferAsyncError>;

fn failed(reason: impl ToString) -> GpuError {
    GpuError::Failed { reason: reason.to_string() }
}

impl Gpu {
    pub async fn open(adapters: Adapters) -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        let info = adapter.get_info();
        let will_do = match adapters {
            Adapters::Any => true,
            Adapters::Real => info.device_type != DeviceType::Cpu,
            Adapters::Discrete => info.device_type == DeviceType::DiscreteGpu,
        };
        if !will_do {
            return Err(GpuError::NoAdapter);
        }

        let granted = adapter.limits();
        let limit = granted.max_storage_buffer_binding_size.min(granted.max_buffer_size);
        let limit = limit.min(LARGEST_BINDING);
        let required_limits = wgpu::Limits {
            max_storage_buffer_binding_size: limit,
            max_buffer_size: limit,
            ..Default::default()
        };
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(failed)?;
        let fault = watch_for_faults(&device);
        Ok(Self { device, queue, name: info.name, binding_limit: limit as usize, fault })
    }

    pub fn processor(&self) -> Processor {
        Processor::Gpu { name: self.name.clone() }
    }

    /// The bytes of the largest buffer. Larger tables must be split.
    pub fn binding_limit(&self) -> usize {
        self.binding_limit
    }

    /// The same device, splitting tables as one with a lower limit would.
    #[must_use]
    pub fn with_binding_limit(self, bytes: usize) -> Self {
        Self { binding_limit: bytes.min(self.binding_limit), ..self }
    }

    /// Ends the device, as a driver's reset would.
    pub fn destroy(&self) {
        self.device.destroy();
    }

    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |reason| Err(failed(reason)))
    }

    /// Room for `length` values of `T`, all zero.
    pub fn zeros<T: Pod>(&self, length: usize) -> Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
        Buffer(self.allocate((length * size_of::<T>()) as u64, usage))
    }

    fn allocate(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        let usage = usage | BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// Overwrites the start of a buffer, after all that has been submitted so far.
    pub fn write<T: Pod>(&self, buffer: &Buffer, values: &[T]) {
        self.queue.write_buffer(&buffer.0, 0, bytemuck::cast_slice(values));
    }

    /// `buffers` holds, with its binding's number, each buffer that the entry point uses.
    pub fn kernel(&self, source: &str, entry_point: &str, buffers: &[(u32, &Buffer)]) -> Kernel {
        self.bind(&self.pipeline(source, entry_point), buffers)
    }

    pub fn pipeline(&self, source: &str, entry_point: &str) -> Pipeline {
        let grid = include_str!("grid.wgsl");
        let source = format!("const WORKGROUP = {WORKGROUP}u;\n{grid}\n{source}");
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(entry_point),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        Pipeline(self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: None,
            module: &module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            cache: None,
        }))
    }

    pub fn bind(&self, Pipeline(pipeline): &Pipeline, buffers: &[(u32, &Buffer)]) -> Kernel {
        let entries = buffers.iter().map(|&(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.0.as_entire_binding(),
        });
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &Vec::from_iter(entries),
        });
        Kernel { pipeline: pipeline.clone(), bindings }
    }

    /// Queues steps that together take well under a second: Windows resets a GPU after two.
    pub fn submit<'a>(&self, steps: impl IntoIterator<Item = Step<'a>>) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for step in steps {
            match step {
                Step::Clear(buffer) => encoder.clear_buffer(&buffer.0, 0, None),
                Step::Run(kernel, invocations) => {
                    kernel.record(&mut encoder, invocations.div_ceil(WORKGROUP));
                }
                Step::RunGroups(kernel, workgroups) => kernel.record(&mut encoder, workgroups),
            }
        }
        self.queue.submit([encoder.finish()]);
    }

    /// Starts to fetch a buffer's first `length` values as the steps submitted so far leave it.
    pub fn read<T: Pod>(&self, buffer: &Buffer, length: usize) -> Readback<T> {
        let copy = self.allocate((length * size_of::<T>()) as u64, BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&buffer.0, 0, &copy, 0, copy.size());
        self.queue.submit([encoder.finish()]);
        let (sender, mapped) = oneshot::channel();
        // Sending fails only if the job was cancelled meanwhile.
        copy.map_async(wgpu::MapMode::Read, .., |outcome| drop(sender.send(outcome)));
        Readback { gpu: self.clone(), copy, mapped, element: PhantomData }
    }
}

impl Kernel {
    fn record(&self, encoder: &mut wgpu::CommandEncoder, workgroups: usize) {
        let rows = workgroups.div_ceil(WORKGROUPS_IN_A_DIMENSION).max(1);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(workgroups.div_ceil(rows) as u32, rows as u32, 1);
    }
}

impl<T: Pod> Readback<T> {
    pub async fn values(mut self) -> Result<Vec<T>, GpuError> {
        let mapped = if cfg!(target_arch = "wasm32") {
            (&mut self.mapped).await.map_err(failed)
        } else {
            self.wait()
        };
        self.gpu.check()?;
        mapped?.map_err(failed)?;
        Ok(bytemuck::pod_collect_to_vec(&self.copy.get_mapped_range(..).map_err(failed)?))
    }

    /// `Device::poll` panics on a lost device. An empty submission polls too, and reports the loss.
    fn wait(&mut self) -> Result<Mapped, GpuError> {
        loop {
            self.gpu.queue.submit([]);
            self.gpu.check()?;
            if let Some(mapped) = self.mapped.try_recv().map_err(failed)? {
                return Ok(mapped);
            }
            thread::sleep(POLLING_PERIOD);
        }
    }
}

/// Without these handlers, wgpu panics on an error.
fn watch_for_faults(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let fault = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (fault.clone(), fault.clone());
    device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
    device.set_device_lost_callback(move |reason, message| {
        on_loss.get_or_init(|| format!("device lost ({reason:?}) {message}").trim_end().into());
    });
    fault
}
