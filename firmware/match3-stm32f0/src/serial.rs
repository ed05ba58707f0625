//! USART1 on PA9 and PA10. DMA receives into a ring, because the processor stands still for up to
//! 40 ms in a flash erase, which is 154 bytes' time.

use core::sync::atomic::{AtomicU8, Ordering};

use breadcade_match3::wire::{BAUD, Packet};
use cortex_m::peripheral::NVIC;
use stm32f0::stm32f0x1::{DMA1, GPIOA, Interrupt, RCC, USART1};

use crate::clock;

/// A whole number of packets, so that a flood which laps the reader leaves the rest in step.
const RING_LEN: usize = 64 * Packet::LEN;

/// The bytes are atomic because the DMA controller writes them behind the compiler's back.
pub struct Ring([AtomicU8; RING_LEN]);

impl Ring {
    pub const fn new() -> Self {
        Self([const { AtomicU8::new(0) }; RING_LEN])
    }
}

pub struct Serial {
    usart: USART1,
    dma: DMA1,
    ring: &'static Ring,
    /// The index in `ring` of the next byte to hand out.
    next: usize,
}

impl Serial {
    pub fn open(rcc: &RCC, port: &GPIOA, usart: USART1, dma: DMA1, ring: &'static Ring) -> Self {
        rcc.ahbenr()
            .modify(|_, w| w.iopaen().enabled().dmaen().enabled());
        rcc.apb2enr().modify(|_, w| w.usart1en().enabled());
        let serial = Self {
            usart,
            dma,
            ring,
            next: 0,
        };
        serial.start_dma();
        serial.start_usart();
        // The pins come last, so TX goes from floating to idle with no false start bit between.
        // The pull-ups keep both lines idle while no adapter is plugged in.
        port.pupdr()
            .modify(|_, w| w.pupdr9().pull_up().pupdr10().pull_up());
        port.afrh().modify(|_, w| w.afrh9().af1().afrh10().af1());
        port.moder()
            .modify(|_, w| w.moder9().alternate().moder10().alternate());
        serial
    }

    fn start_dma(&self) {
        let channel = self.dma.ch3();
        let (source, ring) = (self.usart.rdr().as_ptr(), self.ring.0.as_ptr());
        // SAFETY: the channel copies from RDR into exactly the ring, which is atomic and static.
        unsafe {
            channel.par().write(|w| w.pa().bits(source as u32));
            channel.mar().write(|w| w.ma().bits(ring as u32));
            channel.ndtr().write(|w| w.ndt().bits(RING_LEN as u16));
        }
        channel
            .cr()
            .write(|w| w.minc().enabled().circ().enabled().en().enabled());
    }

    fn start_usart(&self) {
        const DIVISOR: u16 = (clock::HERTZ / BAUD) as u16;
        self.usart.brr().write(|w| w.brr().set(DIVISOR));
        // An overrun would stop reception until it was cleared; with OVRDIS it only costs a byte.
        // A framing error or a break stops nothing while DDRE is clear.
        self.usart
            .cr3()
            .write(|w| w.dmar().enabled().ovrdis().set_bit());
        // RXNE wakes the loop for each byte, though it is high only until DMA takes that byte.
        // IDLE, a byte's time after the last one, stays high and cannot be missed.
        self.usart.cr1().write(|w| {
            w.rxneie().enabled().idleie().enabled();
            w.te().enabled().re().enabled().ue().enabled()
        });
        // SAFETY: PRIMASK stays set, so no handler runs and no critical section is broken.
        unsafe { NVIC::unmask(Interrupt::USART1) };
    }

    pub fn receive(&mut self) -> Option<u8> {
        let left = usize::from(self.dma.ch3().ndtr().read().ndt().bits());
        // The counter may read 0 for a moment before it reloads.
        let written = if left == 0 { 0 } else { RING_LEN - left };
        if self.next == written {
            return None;
        }
        let byte = self.ring.0.get(self.next)?.load(Ordering::Acquire);
        self.next = if self.next + 1 == RING_LEN {
            0
        } else {
            self.next + 1
        };
        Some(byte)
    }

    /// Hands `byte` to the transmitter. If that is full, says so and has `wfi` end once it is not.
    pub fn send(&mut self, byte: u8) -> bool {
        let has_room = self.usart.isr().read().txe().bit_is_set();
        if has_room {
            self.usart.tdr().write(|w| w.tdr().set(byte.into()));
        } else {
            self.usart.cr1().modify(|_, w| w.txeie().enabled());
        }
        has_room
    }

    /// Forgets why the loop woke. Call it before looking at the port, so that no news is missed.
    pub fn acknowledge(&mut self) {
        self.usart.cr1().modify(|_, w| w.txeie().disabled());
        self.usart.icr().write(|w| w.idlecf().clear());
        NVIC::unpend(Interrupt::USART1);
    }
}
