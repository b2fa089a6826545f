//! Catches a device's errors without waiting for it.

use std::pin::pin;
use std::task;

use super::wgpu;

/// Makes something that only the device can tell to be valid. Returns it, and the error if it is not.
pub(crate) fn attempt<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    // A browser answers too late to be heard here, so its errors are left to the host's handler.
    if device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
        return (make(), None);
    }
    let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
    let [outer, inner] = scopes.map(|filter| device.push_error_scope(filter));
    let value = make();
    let errors = [inner, outer].map(|scope| {
        match pin!(scope.pop()).poll(&mut task::Context::from_waker(task::Waker::noop())) {
            task::Poll::Ready(error) => error,
            task::Poll::Pending => None,
        }
    });
    (value, errors.into_iter().flatten().next())
}
