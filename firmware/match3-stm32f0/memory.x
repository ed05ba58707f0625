/* An STM32F051R8 has 64 KB of flash. Its last ten pages are left out, so that an image which grew
   into them would fail to link: eight hold the store, and two are the classic firmware's. */
MEMORY
{
  FLASH : ORIGIN = 0x08000000, LENGTH = 0xD800
  RAM   : ORIGIN = 0x20000000, LENGTH = 8K
}
