# yaml-language-server: $schema=schema.json
version: 1
pack: dlpack
target: PyTorch
external: true
prelude: "#include <ATen/DLConvertor.h>"
message_macros: ["TORCH_*CHECK*", "TORCH_INTERNAL_ASSERT*", "C10_*CHECK*", "AT_*CHECK", "AT_ASSERT*", "AT_ERROR", "CUDA_KERNEL_ASSERT", "CAFFE_ENFORCE*", "TH*Check", "THAssert*", "THError", "GTEST_*"]

rules:
  - id: get-aten-device
    match: at::getATenDevice($d)
    where: {d: DLDevice}
    replace: at::dlDeviceToTorchDevice($d.device_type, static_cast<c10::DeviceIndex>($d.device_id))
    exact: true
    since: "2.10"
    why: The function became public under this name.
    advice: keep the device in a variable, since the new call reads it twice
    examples:
      - before: void f(DLDevice d) { at::getATenDevice(d); }
        after: void f(DLDevice d) { at::dlDeviceToTorchDevice(d.device_type, static_cast<c10::DeviceIndex>(d.device_id)); }

  - id: get-aten-device-with-data
    match: at::getATenDevice($d, $data)
    where: {d: DLDevice}
    replace: at::dlDeviceToTorchDevice($d.device_type, static_cast<c10::DeviceIndex>($d.device_id), $data)
    exact: true
    since: "2.10"
    why: The function became public under this name.
    advice: keep the device in a variable, since the new call reads it twice
    examples:
      - before: void f(DLDevice d) { at::getATenDevice(d, &d); }
        after: void f(DLDevice d) { at::dlDeviceToTorchDevice(d.device_type, static_cast<c10::DeviceIndex>(d.device_id), &d); }

  - id: get-aten-device-by-index
    match: at::getATenDevice($type, $rest...)
    where: {type: DLDeviceType}
    replace: at::dlDeviceToTorchDevice($type, $rest...)
    exact: true
    since: "2.10"
    why: The function became public under this name.
    examples:
      - before: void f(DLDevice d) { at::getATenDevice(kDLCUDA, 1); }
        after: void f(DLDevice d) { at::dlDeviceToTorchDevice(kDLCUDA, 1); }

  - id: context
    type: DLContext
    rename: DLDevice
    since: "1.9"
    exact: true
    why: DLPack 0.4 renamed it.
    examples:
      - before: DLContext device;
        after: DLDevice device;

  - id: ctx
    field: DLTensor::ctx
    rename: device
    since: "1.9"
    exact: true
    why: DLPack 0.4 renamed it.
    examples:
      - before: int f(DLTensor *t) { return t->ctx.device_id; }
        after: int f(DLTensor *t) { return t->device.device_id; }

  - id: gpu
    constant: kDLGPU
    rename: kDLCUDA
    since: "1.11"
    exact: true
    why: DLPack 0.5 renamed it.
    examples:
      - before: auto type = kDLGPU;
        after: auto type = kDLCUDA;

  - id: cpu-pinned
    constant: kDLCPUPinned
    rename: kDLCUDAHost
    since: "1.11"
    exact: true
    why: DLPack 0.5 renamed it.
    examples:
      - before: auto type = kDLCPUPinned;
        after: auto type = kDLCUDAHost;
