// @helper Digit
export type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

// @helper NumberOf
export type NumberOf<Text> = Text extends `${infer Value extends number}` ? Value : never;

// @helper Status
/** The statuses that start with these digits, less those that another response has. */
export type Status<First extends Digit, Taken extends number = never> = Exclude<NumberOf<`${First}${Digit}${Digit}`>, Taken>;
