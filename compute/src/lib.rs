//! The compute kernels of Meniscus
