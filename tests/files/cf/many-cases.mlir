// RUN: weft-opt %s --canonicalize

// The operands of cases from 256 on are found in another way than those before. Most cases here repeat the
// default and go; the others must keep their own operands while several edges skip a block at once.

func.func @f(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [
    default: ^join(%a : i32),
    0: ^forward(%a : i32), 1: ^join(%a : i32), 2: ^join(%a : i32), 3: ^join(%a : i32), 4: ^join(%a : i32),
    5: ^join(%a : i32), 6: ^join(%a : i32), 7: ^join(%a : i32), 8: ^join(%a : i32), 9: ^join(%a : i32),
    10: ^join(%a : i32), 11: ^join(%a : i32), 12: ^join(%a : i32), 13: ^join(%a : i32), 14: ^join(%a : i32),
    15: ^join(%a : i32), 16: ^join(%a : i32), 17: ^join(%a : i32), 18: ^join(%a : i32), 19: ^join(%a : i32),
    20: ^join(%a : i32), 21: ^join(%a : i32), 22: ^join(%a : i32), 23: ^join(%a : i32), 24: ^join(%a : i32),
    25: ^join(%a : i32), 26: ^join(%a : i32), 27: ^join(%a : i32), 28: ^join(%a : i32), 29: ^join(%a : i32),
    30: ^join(%a : i32), 31: ^join(%a : i32), 32: ^join(%a : i32), 33: ^join(%a : i32), 34: ^join(%a : i32),
    35: ^join(%a : i32), 36: ^join(%a : i32), 37: ^join(%a : i32), 38: ^join(%a : i32), 39: ^join(%a : i32),
    40: ^join(%a : i32), 41: ^join(%a : i32), 42: ^join(%a : i32), 43: ^join(%a : i32), 44: ^join(%a : i32),
    45: ^join(%a : i32), 46: ^join(%a : i32), 47: ^join(%a : i32), 48: ^join(%a : i32), 49: ^join(%a : i32),
    50: ^join(%a : i32), 51: ^join(%a : i32), 52: ^join(%a : i32), 53: ^join(%a : i32), 54: ^join(%a : i32),
    55: ^join(%a : i32), 56: ^join(%a : i32), 57: ^join(%a : i32), 58: ^join(%a : i32), 59: ^join(%a : i32),
    60: ^join(%a : i32), 61: ^join(%a : i32), 62: ^join(%a : i32), 63: ^join(%a : i32), 64: ^join(%a : i32),
    65: ^join(%a : i32), 66: ^join(%a : i32), 67: ^join(%a : i32), 68: ^join(%a : i32), 69: ^join(%a : i32),
    70: ^join(%a : i32), 71: ^join(%a : i32), 72: ^join(%a : i32), 73: ^join(%a : i32), 74: ^join(%a : i32),
    75: ^join(%a : i32), 76: ^join(%a : i32), 77: ^join(%a : i32), 78: ^join(%a : i32), 79: ^join(%a : i32),
    80: ^join(%a : i32), 81: ^join(%a : i32), 82: ^join(%a : i32), 83: ^join(%a : i32), 84: ^join(%a : i32),
    85: ^join(%a : i32), 86: ^join(%a : i32), 87: ^join(%a : i32), 88: ^join(%a : i32), 89: ^join(%a : i32),
    90: ^join(%a : i32), 91: ^join(%a : i32), 92: ^join(%a : i32), 93: ^join(%a : i32), 94: ^join(%a : i32),
    95: ^join(%a : i32), 96: ^join(%a : i32), 97: ^join(%a : i32), 98: ^join(%a : i32), 99: ^join(%a : i32),
    100: ^join(%a : i32), 101: ^join(%a : i32), 102: ^join(%a : i32), 103: ^join(%a : i32), 104: ^join(%a : i32),
    105: ^join(%a : i32), 106: ^join(%a : i32), 107: ^join(%a : i32), 108: ^join(%a : i32), 109: ^join(%a : i32),
    110: ^join(%a : i32), 111: ^join(%a : i32), 112: ^join(%a : i32), 113: ^join(%a : i32), 114: ^join(%a : i32),
    115: ^join(%a : i32), 116: ^join(%a : i32), 117: ^join(%a : i32), 118: ^join(%a : i32), 119: ^join(%a : i32),
    120: ^join(%a : i32), 121: ^join(%a : i32), 122: ^join(%a : i32), 123: ^join(%a : i32), 124: ^join(%a : i32),
    125: ^join(%a : i32), 126: ^join(%a : i32), 127: ^join(%a : i32), 128: ^join(%a : i32), 129: ^join(%a : i32),
    130: ^join(%a : i32), 131: ^join(%a : i32), 132: ^join(%a : i32), 133: ^join(%a : i32), 134: ^join(%a : i32),
    135: ^join(%a : i32), 136: ^join(%a : i32), 137: ^join(%a : i32), 138: ^join(%a : i32), 139: ^join(%a : i32),
    140: ^join(%a : i32), 141: ^join(%a : i32), 142: ^join(%a : i32), 143: ^join(%a : i32), 144: ^join(%a : i32),
    145: ^join(%a : i32), 146: ^join(%a : i32), 147: ^join(%a : i32), 148: ^join(%a : i32), 149: ^join(%a : i32),
    150: ^join(%a : i32), 151: ^join(%a : i32), 152: ^join(%a : i32), 153: ^join(%a : i32), 154: ^join(%a : i32),
    155: ^join(%a : i32), 156: ^join(%a : i32), 157: ^join(%a : i32), 158: ^join(%a : i32), 159: ^join(%a : i32),
    160: ^join(%a : i32), 161: ^join(%a : i32), 162: ^join(%a : i32), 163: ^join(%a : i32), 164: ^join(%a : i32),
    165: ^join(%a : i32), 166: ^join(%a : i32), 167: ^join(%a : i32), 168: ^join(%a : i32), 169: ^join(%a : i32),
    170: ^join(%a : i32), 171: ^join(%a : i32), 172: ^join(%a : i32), 173: ^join(%a : i32), 174: ^join(%a : i32),
    175: ^join(%a : i32), 176: ^join(%a : i32), 177: ^join(%a : i32), 178: ^join(%a : i32), 179: ^join(%a : i32),
    180: ^join(%a : i32), 181: ^join(%a : i32), 182: ^join(%a : i32), 183: ^join(%a : i32), 184: ^join(%a : i32),
    185: ^join(%a : i32), 186: ^join(%a : i32), 187: ^join(%a : i32), 188: ^join(%a : i32), 189: ^join(%a : i32),
    190: ^join(%a : i32), 191: ^join(%a : i32), 192: ^join(%a : i32), 193: ^join(%a : i32), 194: ^join(%a : i32),
    195: ^join(%a : i32), 196: ^join(%a : i32), 197: ^join(%a : i32), 198: ^join(%a : i32), 199: ^join(%a : i32),
    200: ^join(%a : i32), 201: ^join(%a : i32), 202: ^join(%a : i32), 203: ^join(%a : i32), 204: ^join(%a : i32),
    205: ^join(%a : i32), 206: ^join(%a : i32), 207: ^join(%a : i32), 208: ^join(%a : i32), 209: ^join(%a : i32),
    210: ^join(%a : i32), 211: ^join(%a : i32), 212: ^join(%a : i32), 213: ^join(%a : i32), 214: ^join(%a : i32),
    215: ^join(%a : i32), 216: ^join(%a : i32), 217: ^join(%a : i32), 218: ^join(%a : i32), 219: ^join(%a : i32),
    220: ^join(%a : i32), 221: ^join(%a : i32), 222: ^join(%a : i32), 223: ^join(%a : i32), 224: ^join(%a : i32),
    225: ^join(%a : i32), 226: ^join(%a : i32), 227: ^join(%a : i32), 228: ^join(%a : i32), 229: ^join(%a : i32),
    230: ^join(%a : i32), 231: ^join(%a : i32), 232: ^join(%a : i32), 233: ^join(%a : i32), 234: ^join(%a : i32),
    235: ^join(%a : i32), 236: ^join(%a : i32), 237: ^join(%a : i32), 238: ^join(%a : i32), 239: ^join(%a : i32),
    240: ^join(%a : i32), 241: ^join(%a : i32), 242: ^join(%a : i32), 243: ^join(%a : i32), 244: ^join(%a : i32),
    245: ^join(%a : i32), 246: ^join(%a : i32), 247: ^join(%a : i32), 248: ^join(%a : i32), 249: ^join(%a : i32),
    250: ^join(%a : i32), 251: ^join(%a : i32), 252: ^join(%a : i32), 253: ^join(%a : i32), 254: ^join(%a : i32),
    255: ^join(%a : i32), 256: ^join(%a : i32), 257: ^forward(%a : i32), 258: ^join(%a : i32), 259: ^join(%b : i32)
  ]
^forward(%x: i32):
  cf.br ^sum(%b, %x : i32, i32)
^sum(%left: i32, %right: i32):
  %0 = arith.subi %left, %right : i32
  return %0 : i32
^join(%result: i32):
  return %result : i32
}

func.func @default_and_cases(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [
    default: ^twice(%a : i32),
    1: ^sum(%b, %a : i32, i32),
    2: ^twice(%b : i32),
    3: ^sum(%a, %b : i32, i32)
  ]
^twice(%x: i32):
  cf.br ^sum(%x, %x : i32, i32)
^sum(%left: i32, %right: i32):
  %0 = arith.subi %left, %right : i32
  return %0 : i32
}
